// Linkers' maps, and Dolphin's, which follow CodeWarrior's.

#include <algorithm>
#include <array>

#include "debuginfo/symbols/syntax.h"
#include "debuginfo/text_lines.h"
#include "guest/text.h"

namespace procscope::symbol_syntax {

namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

bool has_hex_prefix(std::string_view text) {
  return text.starts_with("0x") || text.starts_with("0X");
}

/// Notes what the input section whose name begins `text` holds.
void enter_section(std::string_view text, Reading& reading) {
  const bool is_data = text.starts_with(".rodata") || text.starts_with(".data");
  reading.section = is_data ? Kind::Data : Kind::Unknown;
}

/// Adds what a map prints for a symbol: its name, or the script's statement that defines it.
void add_name_or_assignment(Entry entry, Reading& reading) {
  if (const std::size_t equals = entry.name.find(" = "); equals != std::string_view::npos) {
    entry.name = entry.name.substr(0, equals);
    entry.name = trim(entry.name.substr(entry.name.rfind('(') + 1));  // PROVIDE (name = ...)
    // Most are markers such as __bss_start, which should lose to the object that lies there.
    entry.local = true;
  } else {
    entry.kind = reading.section;
  }
  constexpr std::string_view kNotNames = ".$(<*0123456789";
  if (!entry.name.empty() && kNotNames.find(entry.name[0]) == std::string_view::npos) {
    reading.add(entry);
  }
}

/// Removes a column of `fewest` to eight hexadecimal digits, if a name can still follow it.
std::optional<std::uint32_t> take_column(std::string_view& text, std::size_t fewest) {
  std::string_view rest = text;
  const std::string_view word = take_word(rest);
  if (word.size() < fewest || word.size() > 8 || rest.empty()) return std::nullopt;
  const std::optional<std::uint32_t> value = hex(word);
  if (value) text = rest;
  return value;
}

/// A name in Dolphin may have spaces, but CodeWarrior follows it with the file that it came from.
std::string_view without_origin(std::string_view text) {
  constexpr std::array<std::string_view, 6> kFileEndings = {".o", ".a", ".c", ".cpp", ".s", ".obj"};
  text = before(text, "\t");
  std::string_view rest = text;
  for (take_word(rest); !rest.empty();) {
    const std::string_view name = text.substr(0, text.size() - rest.size());
    const std::string_view word = take_word(rest);
    const auto ends_word = [&](std::string_view ending) { return word.ends_with(ending); };
    if (word == "(entry" || std::ranges::any_of(kFileEndings, ends_word)) return trim(name);
  }
  return text;
}

/// A line of a Dolphin or CodeWarrior map that is no row of its table.
bool read_dolphin_heading(std::string_view line, Reading& reading) {
  if (line.ends_with("section layout") || line == ".text" || line == ".init" || line == ".data") {
    reading.in_table = true;
    reading.in_appendix = false;
    return true;
  }
  if (line.starts_with("Link map of") || line.starts_with("Memory map") ||
      line.starts_with("Linker generated symbols")) {
    reading.in_appendix = true;
  }
  const std::string_view word = take_word(line);
  if (word == "Starting") reading.file.format = "CodeWarrior map";
  return reading.in_appendix || word == "Starting" || word == "address" || word == "UNUSED" ||
         word.starts_with("--") || word.starts_with("//") || word.starts_with('#');
}

}  // namespace

bool read_gnu_map_line(std::string_view line, Reading& reading) {
  if (line.starts_with('.')) enter_section(line, reading);
  // All else in a map is free text about sections, files and the script.
  if (!has_hex_prefix(line)) return true;
  const std::optional<std::uint32_t> address = hex(take_word(line).substr(2));
  if (!address) return false;
  add_name_or_assignment({*address, line}, reading);
  return true;
}

bool read_lld_map_line(std::string_view line, Reading& reading) {
  if (!reading.in_table) {
    reading.in_table = take_word(line) == "VMA" && take_word(line) == "LMA";
    return reading.in_table;
  }
  const std::optional<std::uint32_t> address = take_column(line, 1);
  const std::optional<std::uint32_t> load_address = take_column(line, 1);
  const std::optional<std::uint32_t> size = take_column(line, 1);
  if (!address || !load_address || !size || !take_column(line, 1)) return false;
  if (const std::size_t bracket = line.find(":("); bracket != std::string_view::npos) {
    enter_section(line.substr(bracket + 2), reading);
  } else {
    add_name_or_assignment({*address, line, *size}, reading);
  }
  return true;
}

bool read_dolphin_map_line(std::string_view line, Reading& reading) {
  // The columns are: start [size [address [file offset] [alignment]]] name.
  std::string_view rest = line;
  const std::optional<std::uint32_t> start = take_column(rest, 8);
  if (!start || reading.in_appendix) return read_dolphin_heading(line, reading);

  const std::optional<std::uint32_t> size = take_column(rest, 6);
  const std::optional<std::uint32_t> address = size ? take_column(rest, 8) : std::nullopt;
  if (address) {
    take_column(rest, 8);
    if (is_digit(rest.front())) take_column(rest, 1);
  } else if (!reading.in_table) {
    return false;
  }

  const std::string_view name = without_origin(rest);
  if (name.starts_with('.') || name.starts_with('*')) return true;
  reading.add({.value = address.value_or(*start),
               .name = name,
               .size = size.value_or(0),
               .local = name.starts_with('@')});
  return true;
}

}  // namespace procscope::symbol_syntax
