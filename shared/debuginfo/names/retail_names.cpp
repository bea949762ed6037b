#include "debuginfo/names/retail_names.h"

#include <algorithm>
#include <array>
#include <set>

#include "debuginfo/symbols/syntax.h"
#include "debuginfo/text_lines.h"
#include "decode/discovery.h"
#include "decode/profile_file.h"
#include "decode/script.h"
#include "guest/error.h"
#include "guest/file.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

using Path = std::filesystem::path;

struct BuiltInName {
  std::string_view profile;
  std::uint32_t script;
  std::string_view name;
};

/// The procs that a frozen game is most often waiting for, and that do not name themselves.
constexpr auto kBuiltInNames = std::to_array<BuiltInName>({
    {"FE8U", 0x08591AC0, "event"},
    {"FE8U", 0x08591AF8, "battle-event"},
    {"FE8U", 0x08591358, "dialogue"},
    {"FE8U", 0x08591388, "dialogue-pause"},
    {"FE8U", 0x085913F0, "wait-for-key"},
    {"FE8U", 0x085914B0, "yes-or-no"},
    {"FE8U", 0x08A01DBC, "text-over-picture"},
    {"FE8U", 0x08A016E0, "tutorial-box"},
    {"FE8U", 0x089A2C80, "death-fade"},
    {"FE8U", 0x0859B4D0, "warp"},
    {"FE8J", 0x085B98A0, "event"},
    {"FE8J", 0x085B98D8, "battle-event"},
});

/// A name is used only if the ROM has a valid script at its address. Its size is that script's
/// size.
SymbolFile built_in_names(const Memory& rom, const Profile& profile) {
  const SymbolTable none;
  SymbolFile file{.source = "procscope's own names for " + profile.id, .format = "built in"};
  for (const BuiltInName& row : kBuiltInNames) {
    if (row.profile != profile.id) continue;
    const Address start(row.script);
    const std::vector<Instruction> script = decode_script({rom, profile, none}, start);
    const auto is_known = [](const Instruction& step) { return step.opcode != nullptr; };
    if (script.size() < 2 || !std::ranges::all_of(script, is_known)) continue;
    file.symbols.push_back({start, std::string(row.name), script.back().next() - start});
  }
  return file;
}

bool is_plain_file(const Path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

/// The entries of `folder`, sorted by name. A ROM may be in a huge folder, so each entry takes one
/// from `budget`, and the listing stops at 0.
std::set<std::filesystem::directory_entry> entries_of(const Path& folder, std::size_t& budget) {
  std::set<std::filesystem::directory_entry> entries;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end;
       !error && entry != end && budget > 0; entry.increment(error), --budget) {
    entries.insert(*entry);
  }
  return entries;
}

/// FE8U's lists in a buildfile, at most three folders down, with the best last.
std::vector<Path> lists_under(const Path& top) {
  struct Wanted {
    std::string_view folder, pattern;
    Path found;
  };
  std::array<Wanted, 3> wanted = {
      {{"sym", "VanillaOffsets.sym"}, {"reference", "FE8U-*.s"}, {"reference", "fireemblem8.sym"}}};
  constexpr int kDepth = 3;
  std::size_t budget = 10000;
  std::vector<std::pair<Path, int>> folders = {{top, 0}};
  for (std::size_t i = 0; i < folders.size(); ++i) {
    const auto [folder, depth] = folders[i];
    for (const auto& entry : entries_of(folder, budget)) {
      const std::string name = entry.path().filename().string();
      std::error_code ignored;
      if (entry.is_directory(ignored) && !name.starts_with('.')) {
        const bool holds_lists = std::ranges::count(wanted, lower_case(name), &Wanted::folder) != 0;
        if (depth + (holds_lists ? 0 : 1) < kDepth) folders.emplace_back(entry.path(), depth + 1);
        continue;
      }
      for (Wanted& list : wanted) {
        // The nearest folder wins, and in it the last name, because these names are dates.
        if (equal_ignoring_case(folder.filename().string(), list.folder) &&
            matches_wildcard(list.pattern, name) && entry.is_regular_file(ignored) &&
            (list.found.empty() || list.found.parent_path() == folder)) {
          list.found = entry.path();
        }
      }
    }
  }
  std::vector<Path> found;
  for (const Wanted& list : wanted) {
    if (!list.found.empty()) found.push_back(list.found);
  }
  return found;
}

Path febuilder_around(Path folder) {
  while (!is_febuilder_folder(folder)) {
    if (!folder.has_relative_path()) return {};
    folder = folder.parent_path();
  }
  return folder;
}

/// The English lists where there are any. One list serves both releases of a game.
std::vector<Path> febuilder_lists(const Path& folder, const Profile& profile) {
  std::vector<Path> found;
  for (const std::string_view kind : {"asmmap", "6c_name"}) {
    for (const std::string_view language : {".en", ""}) {
      const Path path = folder / "config" / "data" /
                        fmt::format("{}_{}{}.txt", kind, profile.id.substr(0, 3), language);
      if (!is_plain_file(path)) continue;
      found.push_back(path);
      break;
    }
  }
  return found;
}

/// What the user has noted in FEBuilderGBA: a ROM offset, a tab and any text.
SymbolFile read_febuilder_comments(const Path& path, const Memory& rom) {
  using symbol_syntax::kGbaRom;
  const Bytes bytes = read_file(path, "list of comments", 16 * kMebibyte);
  symbol_syntax::Reading reading{rom, {.source = path.string(), .format = "FEBuilderGBA comments"}};
  TextLines lines(as_text(bytes), reading.file.source);
  while (std::optional<std::string_view> line = lines.next()) {
    const auto place = symbol_syntax::hex(take_word(*line));
    if (!place) continue;
    reading.add({*place < kGbaRom.size ? (kGbaRom.start + *place).value() : *place, *line});
  }
  return std::move(reading.file);
}

}  // namespace

bool is_febuilder_folder(const Path& folder) {
  return is_plain_file(folder / "config/data/asmmap_FE8.txt") ||
         is_plain_file(folder / "config/data/asmmap_FE8.en.txt") ||
         is_plain_file(folder / "config/data/6c_name_FE8.en.txt") ||
         is_plain_file(folder / "FEBuilderGBA.exe");
}

std::vector<SymbolFile> retail_names(const Memory& rom, const Path& path, const Path& febuilder,
                                     std::vector<std::string>& problems) {
  constexpr Address kGameCode(0x080000AC);
  const std::optional<Profile> profile = profile_for_game_code(as_text(rom.bytes(kGameCode, 4)));
  if (!profile || !is_handler_table(rom, *profile, profile->at(Site::Handlers))) return {};

  std::vector<SymbolFile> files;
  const auto add = [&](const auto& read, const Path& list, std::string_view origin) {
    try {
      files.push_back(read(list, rom));
      files.back().source += fmt::format(" ({})", origin);
    } catch (const Error& error) {
      problems.emplace_back(error.what());
    }
  };
  files.push_back(built_in_names(rom, *profile));
  if (!path.empty()) {
    std::error_code ignored;
    const Path beside = std::filesystem::absolute(path, ignored).lexically_normal().parent_path();
    const Path around = febuilder_around(beside);
    const Path& tool = around.empty() ? febuilder : around;
    constexpr std::string_view kInTool = "found in FEBuilderGBA's folder";
    if (!tool.empty()) {
      for (const Path& list : febuilder_lists(tool, *profile)) add(read_symbol_file, list, kInTool);
    }
    if (profile->id == "FE8U") {
      for (const Path& list : lists_under(beside))
        add(read_symbol_file, list, "found near the ROM");
    }
    const std::string stem(before(path.filename().string(), "."));
    const Path comments = tool / "config" / "etc" / stem / "comment_.txt";
    if (!tool.empty() && is_plain_file(comments)) add(read_febuilder_comments, comments, kInTool);
  }
  std::erase_if(files, [](const SymbolFile& file) { return file.symbols.empty(); });
  return files;
}

}  // namespace procscope
