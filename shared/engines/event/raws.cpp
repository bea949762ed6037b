#include "engines/event/raws.h"

#include <algorithm>
#include <deque>

#include "debuginfo/text_lines.h"
#include "guest/error.h"
#include "guest/file.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

namespace fs = std::filesystem;

std::vector<std::string_view> split_at(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    parts.push_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

/// A line of a raws file: a name, two numbers and flags.
struct RawsLine {
  std::string_view name;
  std::uint32_t first = 0, second = 0;
  /// Each is its name and then its values.
  std::vector<std::vector<std::string_view>> flags;

  /// The values of all flags with one of these names; nothing if there is no such flag.
  std::optional<std::vector<std::string_view>> values(std::string_view flag,
                                                      std::string_view alias = {}) const {
    std::optional<std::vector<std::string_view>> found;
    for (const auto& parts : flags) {
      if (!equal_ignoring_case(parts[0], flag) && !equal_ignoring_case(parts[0], alias)) continue;
      if (!found) found.emplace();
      found->insert(found->end(), parts.begin() + 1, parts.end());
    }
    return found;
  }
  std::string_view value(std::string_view flag, std::string_view alias = {}) const {
    const auto all = values(flag, alias);
    return all && !all->empty() ? all->back() : std::string_view();
  }
};

class RawsParser {
 public:
  RawsParser(std::string_view text, std::string_view source)
      : text_(text), source_(source), lines_(text, source) {}

  std::vector<EventCode> parse() {
    while (const auto line = lines_.next()) {
      if (line->empty() || line->starts_with('#')) continue;
      const char previous = line->data() == text_.data() ? '\n' : *(line->data() - 1);
      const RawsLine fields = split(before(*line, "#"));
      if (previous == ' ' || previous == '\t') {
        add_parameter(fields);
      } else {
        finish_code();
        begin_code(fields);
      }
    }
    finish_code();
    return std::move(codes_);
  }

 private:
  [[noreturn]] void fail(std::string_view problem) const {
    throw Error(fmt::format("{}:{}: {}", source_, lines_.number(), problem));
  }

  std::uint32_t number(std::string_view text) const {
    const auto value = parse_number(lower_case(text));
    if (!value || *value > 0xFFFFFFFF) {
      fail(fmt::format("\"{}\" is not a number.", printable(text.substr(0, 40))));
    }
    return static_cast<std::uint32_t>(*value);
  }

  RawsLine split(std::string_view line) const {
    if (line.find("\u00A0") != std::string_view::npos)
      fail("it has a no-break space, as text that is copied from a web page does. Type a space.");
    const std::vector<std::string_view> fields = split_at(line, ",");
    if (fields.size() < 3 || fields[0].empty()) {
      fail("expected a name and two numbers, with commas between them.");
    }
    RawsLine parsed{fields[0], number(fields[1]), number(fields[2])};
    for (std::size_t i = 3; i < fields.size(); ++i) {
      for (const std::string_view flag : split_at(fields[i], " \t")) {
        if (flag.empty()) continue;
        if (flag[0] != '-')
          fail(fmt::format("\"{}\" is no flag: those begin with a dash.",
                           printable(flag.substr(0, 40))));
        if (flag.size() > 1) parsed.flags.push_back(split_at(flag.substr(1), ":"));
      }
    }
    return parsed;
  }

  static std::uint8_t games_of(const RawsLine& line) {
    const auto names = line.values("game", "language");
    if (!names || names->empty()) return 0xFF;
    unsigned games = 0;
    for (const std::string_view name : *names) {
      if (equal_ignoring_case(name, "any")) return 0xFF;
      for (unsigned game = 0; game <= static_cast<unsigned>(EventGame::Fe8); ++game) {
        if (equal_ignoring_case(name, to_string(static_cast<EventGame>(game)))) games |= 1U << game;
      }
    }
    return static_cast<std::uint8_t>(games);
  }

  void begin_code(const RawsLine& line) {
    constexpr std::uint64_t kLongestBytes = 1024;
    const std::string_view unit = line.value("indexMode", "bitUnit");
    unit_ = unit.empty() ? 1 : number(unit);
    const std::uint64_t bits = unit_ * line.second;
    if (bits > kLongestBytes * 8) fail("a code can be 1,024 bytes long at most.");
    in_code_ = true;
    code_ = {.name = printable(line.name),
             .size = static_cast<std::uint32_t>(bits / 8),
             .games = games_of(line)};
    if (line.first != 0) {
      code_.operands.push_back(
          {.width = 16, .kind = EventOperand::Kind::Fixed, .fixed = line.first & 0xFFFFU});
    }
    const std::string priority = lower_case(line.value("priority"));
    is_instruction_ = (priority.empty() || priority == "main" || priority == "low") &&
                      !line.values("repeatable") && !line.values("terminatingList") &&
                      !line.values("noDisassembly");
  }

  void add_parameter(const RawsLine& line) {
    using Kind = EventOperand::Kind;
    if (!in_code_) fail("this line is indented, as a parameter is, but no code comes before it.");
    const std::uint64_t position = unit_ * line.first, width = unit_ * line.second;
    // Event Assembler accepts such parameters, but they cannot be used to decode an instruction.
    if (width == 0 || width > 32 || position > std::uint64_t{code_.size} * 8 - width ||
        width > std::uint64_t{code_.size} * 8) {
      is_instruction_ = false;
      return;
    }
    EventOperand operand{printable(line.name), static_cast<std::uint32_t>(position),
                         static_cast<std::uint32_t>(width)};
    const std::string_view parts = line.value("coordinates", "coordinate");
    if (line.values("fixed")) {
      operand.kind = Kind::Fixed;
      operand.fixed = number(line.name) & static_cast<std::uint32_t>((1ULL << width) - 1);
    } else if (!parts.empty()) {
      operand.kind = Kind::Position;
      operand.parts = number(parts.substr(parts.rfind('-') + 1));
      if (operand.parts == 0) fail("there cannot be 0 coordinates.");
      if (width % operand.parts != 0) is_instruction_ = false;
    } else if (line.values("pointer")) {
      operand.kind = Kind::Pointer;
    } else if (line.value("preferredBase") == "10") {
      operand.kind = Kind::Decimal;
    }
    code_.operands.push_back(std::move(operand));
  }

  /// Drops a code that has no fixed bits in its header, because it would match any instruction.
  void finish_code() {
    const auto fixes_header = [](const EventOperand& operand) {
      return operand.kind == EventOperand::Kind::Fixed && operand.position < 16;
    };
    if (in_code_ && is_instruction_ && std::ranges::any_of(code_.operands, fixes_header)) {
      codes_.push_back(std::move(code_));
    }
    in_code_ = false;
  }

  std::string_view text_, source_;
  TextLines lines_;
  std::vector<EventCode> codes_;
  /// The code whose parameters are being read. Their positions and widths are in units of `unit_`
  /// bits.
  EventCode code_;
  std::uint64_t unit_ = 1;
  bool in_code_ = false, is_instruction_ = false;
};

/// Visits the entries of `root` and its folders, the nearest first and then by name, until `visit`
/// returns false. A folder that cannot be read is empty.
void walk_folders(const fs::path& root, int levels, const auto& visit) {
  constexpr int kMostFolders = 500;
  std::deque<std::pair<fs::path, int>> folders = {{root, 0}};
  for (int count = 0; count < kMostFolders && !folders.empty(); ++count, folders.pop_front()) {
    const auto& [folder, level] = folders.front();
    std::error_code error;
    std::vector<fs::directory_entry> entries;
    for (fs::directory_iterator it(folder, error); !error && it != fs::directory_iterator();
         it.increment(error)) {
      if (!it->path().filename().string().starts_with('.')) entries.push_back(*it);
    }
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      const bool is_folder = entry.is_directory(error);
      if (!visit(entry.path(), is_folder)) return;
      if (is_folder && level < levels) folders.emplace_back(entry.path(), level + 1);
    }
  }
}

}  // namespace

std::vector<EventCode> parse_raws(std::string_view text, std::string_view source) {
  return RawsParser(text, source).parse();
}

Raws load_raws(const fs::path& folder) {
  constexpr int kMostFiles = 1000, kLevels = 8;
  std::error_code error;
  if (!fs::is_directory(folder, error)) {
    throw Error(fmt::format("{} is not a folder. Give Event Assembler's \"Language Raws\" folder.",
                            folder.string()));
  }
  Raws raws{folder};
  int files = 0;
  walk_folders(folder, kLevels, [&](const fs::path& path, bool is_folder) {
    if (is_folder || !equal_ignoring_case(path.extension().string(), ".txt")) return true;
    if (++files > kMostFiles) {
      raws.problems.push_back(fmt::format("{}: reading stops after 1,000 files.", path.string()));
      return false;
    }
    try {
      const Bytes text = read_file(path, "raws file", 4 * kMebibyte);
      std::ranges::move(parse_raws(as_text(text), path.string()), std::back_inserter(raws.codes));
    } catch (const Error& problem) {
      raws.problems.emplace_back(problem.what());
    }
    return true;
  });
  return raws;
}

fs::path find_raws_folder(const fs::path& folder) {
  fs::path found;
  walk_folders(folder, 3, [&](const fs::path& path, bool is_folder) {
    if (is_folder && equal_ignoring_case(path.filename().string(), "Language Raws")) found = path;
    return found.empty();
  });
  return found;
}

}  // namespace procscope
