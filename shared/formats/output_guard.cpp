#include "formats/output_guard.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <fstream>

#include "formats/file_types.h"
#include "guest/error.h"
#include "guest/file.h"
#include "guest/text.h"
#include "platform/files.h"

namespace procscope {

namespace {

namespace fs = std::filesystem;

/// Follows a symbolic link even if its target does not exist yet, as opening it for writing would.
fs::path final_path(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  const fs::path real = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : real;
}

/// Empty unless `path` is a regular file that holds something.
std::string head_of(const fs::path& path) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  if (error || size == 0) return {};
  // mGBA's PNG savestates can be told from pictures only by a chunk that follows the picture.
  std::string head(std::min(size, kMebibyte), '\0');
  if (!std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head))) {
    throw Error(
        fmt::format("{}: this file cannot be read, so it will not be overwritten.", path.string()));
  }
  return head;
}

bool holds_text(std::string_view head) {
  // Blank save memory is all 0xFF, which UTF-8 never has.
  return std::ranges::none_of(as_bytes(head),
                              [](std::uint8_t byte) { return byte < '\t' || byte == 0xFF; });
}

bool holds_kind(std::string_view head, OutputKind kind) {
  const auto starts_with_one_of = [&](std::initializer_list<std::string_view> openings) {
    return std::ranges::any_of(openings,
                               [&](std::string_view text) { return head.starts_with(text); });
  };
  const bool is_png = head.starts_with("\x89PNG");
  const bool is_png_state = is_png && head.find("gbAs") != std::string_view::npos;
  switch (kind) {
    case OutputKind::Log:
      return starts_with_one_of({R"({"event":"header")", "id,name,symbol,script,",
                                 "procscope log of ", R"([{"ph":"M","pid":1,)"});
    case OutputKind::KeyFile: return head.starts_with("# procscope keys ");
    case OutputKind::Recording: return head.starts_with("\x89PROCREC");
    // A plain state opens with its version, 0x010000NN.
    case OutputKind::Savestate:
      return is_png_state || head.substr(1).starts_with(std::string_view("\0\0\1", 3));
    case OutputKind::Picture: return is_png && !is_png_state;
    // The user may edit this one, and an editor may add a byte order mark.
    case OutputKind::Names:
      return starts_with_one_of({"; procscope names", "\xEF\xBB\xBF; procscope names"});
  }
  return false;
}

void guard_name(const fs::path& path, OutputKind kind) {
  for (const FileType type : {file_type(path), file_type(final_path(path))}) {
    if (type == FileType::Unknown || type == FileType::SavedLog) continue;
    if (type == FileType::MgbaState && kind == OutputKind::Savestate) continue;
    // Only the contents distinguish our names file from the user's own symbol file.
    if (type == FileType::Companion && kind == OutputKind::Names) continue;
    throw Error(
        fmt::format("{}: this names a file of the game's, so it will not be written. "
                    "Give the {} another name.",
                    path.string(), to_string(kind)));
  }
}

void guard_contents(const fs::path& path, OutputKind kind, bool any_text_will_do) {
  const std::string head = head_of(path);
  if (head.empty() || holds_kind(head, kind) || (any_text_will_do && holds_text(head))) return;
  throw Error(
      fmt::format("{}: this file is not a {}{}, so it will not be overwritten. "
                  "Choose another name, or delete it first.",
                  path.string(), to_string(kind), is_text(kind) ? " that procscope wrote" : ""));
}

}  // namespace

std::string_view to_string(OutputKind kind) {
  constexpr std::array<std::string_view, 6> kNames = {"log",       "key file", "recording",
                                                      "savestate", "picture",  "file of names"};
  return kNames[static_cast<std::size_t>(kind)];
}

bool is_text(OutputKind kind) {
  return kind == OutputKind::Log || kind == OutputKind::KeyFile || kind == OutputKind::Names;
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (a.empty() || b.empty()) return false;
  if (!fs::exists(a, error)) return final_path(a) == final_path(b);
  return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
}

void guard_output(const fs::path& path, OutputKind kind) {
  guard_name(path, kind);
  guard_contents(path, kind, is_text(kind));
}

void guard_console_output(const fs::path& path, OutputKind kind) {
  guard_name(path, kind);
  guard_contents(path, kind, false);
}

void guard_inputs(const fs::path& path, std::span<const fs::path> inputs) {
  if (std::ranges::any_of(inputs, [&](const fs::path& input) { return same_file(path, input); })) {
    throw Error(
        fmt::format("{} is read by this same command. Write to another file.", path.string()));
  }
}

void write_output(const fs::path& path, OutputKind kind, std::span<const std::uint8_t> bytes) {
  guard_output(path, kind);
  // The file is written under another name and renamed, which would remove a pipe or a device.
  if (std::error_code ignored; fs::is_other(path, ignored)) {
    throw Error(fmt::format("{}: this is a pipe or a device. Give the {} a file's name.",
                            path.string(), to_string(kind)));
  }
  platform::save_file(path, bytes);
}

}  // namespace procscope
