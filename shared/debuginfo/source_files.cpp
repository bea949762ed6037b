#include "debuginfo/source_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <span>

#include "guest/error.h"
#include "guest/file.h"
#include "guest/text.h"

namespace procscope {

namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kSourceLimit = 16 * kMebibyte;
constexpr std::size_t kTabWidth = 4;

using PathParts = std::vector<std::string_view>;

bool is_drive_letter(std::string_view part) {
  return part.size() == 1 && std::isalpha(static_cast<unsigned char>(part[0])) != 0;
}

bool is_drive(std::string_view part) {
  return part.ends_with(':') && is_drive_letter(part.substr(0, part.size() - 1));
}

PathParts parts_of(std::string_view path) {
  PathParts parts;
  while (!path.empty()) {
    const std::string_view part = path.substr(0, path.find_first_of("/\\"));
    path.remove_prefix(std::min(part.size() + 1, path.size()));
    // libdwarf on Linux takes "C:\hack" for a relative path, and puts a folder in front of it.
    if (is_drive(part)) parts.clear();
    if (part == ".." && !parts.empty() && parts.back() != ".." && !is_drive(parts.back())) {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  return parts;
}

std::string utf8_of(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

fs::path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

/// The regular file at `parts` under `path`, in any letter case.
std::optional<fs::path> file_under(fs::path path, std::span<const std::string_view> parts) {
  try {
    for (const std::string_view part : parts) {
      fs::path next = path / path_from_utf8(part);
      if (!fs::exists(next) && fs::is_directory(path)) {
        for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
          if (equal_ignoring_case(utf8_of(entry.path().filename()), part)) next = entry.path();
        }
      }
      if (!fs::exists(next)) return std::nullopt;
      path = std::move(next);
    }
    if (fs::is_regular_file(path)) return path;
  } catch (const std::system_error&) {
    // Treat an unreadable folder, or a name that is invalid on this system, as not found.
    return std::nullopt;
  }
  return std::nullopt;
}

/// The file at an absolute path. Drive C is "C:/" to Windows, "/c/" to MSYS2, "/cygdrive/c/" to
/// Cygwin and "/mnt/c/" to WSL. MSYS2 keeps the rest of its "/" in its own folder.
std::optional<fs::path> file_as_recorded(std::string_view file, const PathParts& parts) {
  if (parts.empty()) return std::nullopt;
  std::span<const std::string_view> rest = parts;
  if (file.starts_with('/')) {
    for (const char* root : {"/", "C:/msys64", "C:/devkitPro/msys2", "/mnt/c/msys64"}) {
      if (auto found = file_under(root, rest)) return found;
    }
    if (rest[0] == "mnt" || rest[0] == "cygdrive") rest = rest.subspan(1);
    if (rest.empty() || !is_drive_letter(rest[0])) return std::nullopt;
  } else if (!is_drive(rest[0])) {
    return std::nullopt;
  }
  const std::string letter = lower_case(rest[0].substr(0, 1));
  for (const std::string& root : {letter + ":/", "/mnt/" + letter}) {
    if (auto found = file_under(root, rest.subspan(1))) return found;
  }
  return std::nullopt;
}

std::string shown_line(std::string_view line) {
  std::string spaced;
  std::size_t column = 0;
  for (const char letter : line) {
    if (letter == '\t') {
      spaced.append(kTabWidth - column % kTabWidth, ' ');
      column = 0;
    } else {
      spaced += letter;
      const bool continues_character = (static_cast<unsigned char>(letter) & 0xC0U) == 0x80;
      if (!continues_character) ++column;
    }
  }
  return printable(spaced);
}

std::vector<std::string> source_lines(std::span<const std::uint8_t> bytes, const fs::path& path) {
  std::string_view text = as_text(bytes);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw Error(fmt::format("{}: this file is saved as UTF-16. Save it as UTF-8.",
                            printable(utf8_of(path))));
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    lines.push_back(shown_line(line));
    text.remove_prefix(line.size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

}  // namespace

std::string to_string(const SourceLine& source) {
  const std::string_view file = source.file;
  return fmt::format("{}:{}", printable(file.substr(file.find_last_of("/\\") + 1)), source.line);
}

std::string normal_source_path(std::string_view path) {
  const PathParts parts = parts_of(path);
  const bool rooted = path.find_first_of("/\\") == 0 && (parts.empty() || !is_drive(parts[0]));
  std::string result;
  for (const std::string_view part : parts) {
    if (rooted || !result.empty()) result += '/';
    result += part;
  }
  return result;
}

SourceFiles::SourceFiles(const std::vector<fs::path>& elf_folders,
                         std::span<const EmbeddedFile> built_in)
    : built_in_(built_in) {
  for (const fs::path& folder : elf_folders) {
    std::error_code error;
    const fs::path absolute = fs::absolute(folder.empty() ? "." : folder, error);
    if (!error) elf_folders_.push_back((absolute / "").lexically_normal().parent_path());
  }
}

std::shared_ptr<const SourceText> SourceFiles::read(const SourceLine& source) const {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<const SourceText>& cached = cache_[source.file];
  if (cached) return cached;
  const std::string file = normal_source_path(source.file);
  const auto built_in = std::ranges::find(built_in_, file, &EmbeddedFile::name);
  SourceText text = built_in != built_in_.end() ? SourceText{.path = file} : locate(file);
  try {
    if (built_in != built_in_.end()) {
      text.lines = source_lines(built_in->bytes, text.path);
    } else if (text.problem.empty()) {
      text.lines = source_lines(read_file(text.path, "source file", kSourceLimit), text.path);
    }
  } catch (const Error& error) {
    text.problem = error.what();
  }
  cached = std::make_shared<const SourceText>(std::move(text));
  return cached;
}

SourceText SourceFiles::locate(const std::string& file) const {
  const PathParts parts = parts_of(file);
  if (const auto found = file_as_recorded(file, parts)) return {.path = *found};

  for (std::span<const std::string_view> end = parts; !end.empty(); end = end.subspan(1)) {
    if (is_drive(end.front())) continue;
    for (fs::path folder : elf_folders_) {
      for (;; folder = folder.parent_path()) {
        if (const auto found = file_under(folder, end)) return {.path = *found, .guessed = true};
        if (!folder.has_relative_path()) break;
      }
    }
  }
  std::string places = "there";
  for (const fs::path& folder : elf_folders_) {
    places += fmt::format(", and under {} and the folders above it", printable(utf8_of(folder)));
  }
  return {.problem = fmt::format("{}: this source file was not found. procscope looked {}. Keep "
                                 "the ELF inside the project's folder.",
                                 printable(file), places)};
}

}  // namespace procscope
