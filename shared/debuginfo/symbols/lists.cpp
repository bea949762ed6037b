// Lists with an address and a name on each line: no$gba's, nm's and FEBuilderGBA's.

#include "debuginfo/symbols/syntax.h"
#include "debuginfo/text_lines.h"
#include "guest/text.h"

namespace procscope::symbol_syntax {

namespace {

bool is_comment(std::string_view line) {
  return line.starts_with(';') || line.starts_with('#') || line.starts_with("//") ||
         line.starts_with("--");
}

/// FEBuilderGBA keeps both releases of a game in one list, and ends a line that is for only one
/// with {J} or {U}. Removes that mark, and returns whether the line applies to this ROM.
bool take_release(std::string_view& text, const Memory& memory) {
  if (text.find('{') == std::string_view::npos) return true;
  constexpr Address kRegionLetter(0x080000AF);
  const bool japanese = memory.u8(kRegionLetter) == 'J';
  if (text.find(japanese ? "{U}" : "{J}") != std::string_view::npos) return false;
  text = before(text, japanese ? "{J}" : "{U}");
  return true;
}

/// A no$gba label: "Name", "Name,size", "$1$local", or a directive such as ".thumb".
void add_label(std::uint32_t address, std::string_view label, Reading& reading) {
  if (label.starts_with('.')) {
    // Those for data give a size, as in ".byt:0004".
    const std::size_t colon = label.find(':');
    if (colon != std::string_view::npos)
      reading.data[address] = hex(label.substr(colon + 1)).value_or(0);
    return;
  }
  Entry entry{.value = address, .name = label, .local = label.starts_with('@')};
  if (const std::size_t comma = label.rfind(','); comma != std::string_view::npos) {
    const std::string_view digits = label.substr(comma + 1);
    if (const auto size = hex(digits.substr(digits.starts_with("0x") ? 2 : 0))) {
      entry.name = label.substr(0, comma);
      entry.size = *size;
    }
  }
  if (entry.name.starts_with('$')) {
    entry.name.remove_prefix(entry.name.rfind('$') + 1);
    entry.local = true;
  }
  reading.add(entry);
}

/// What nm prints after an address: with -S a size, then a letter for the section, in lower case if
/// local, a name, and with -l a tab and the source line.
bool read_nm_symbol(std::uint32_t address, std::string_view text, Reading& reading) {
  constexpr std::string_view kDataSections = "BDGRSVbdgrsv";
  constexpr std::string_view kOtherSections = "ATWatw";
  Entry entry{.value = address};
  std::string_view letter = take_word(text);
  if (const auto size = hex(letter); size && letter.size() >= 8) {
    entry.size = *size;
    letter = take_word(text);
  }
  entry.name = before(text, "\t");
  if (letter.size() != 1 || entry.name.empty() || entry.name.find(' ') != std::string_view::npos) {
    return false;
  }
  if (kDataSections.find(letter) != std::string_view::npos) {
    entry.kind = Kind::Data;
  } else if (kOtherSections.find(letter) == std::string_view::npos) {
    return false;
  }
  entry.local = letter[0] >= 'a';
  reading.file.format = "nm";
  if (!entry.name.starts_with('$')) reading.add(entry);
  return true;
}

/// FEBuilderGBA's columns after an address: any of "&TYPE", "@STRUCT" and ":END", then a name that
/// may have spaces, and then a routine's arguments.
void add_asmmap_row(std::uint32_t address, std::string_view columns, Reading& reading) {
  reading.file.format = "FEBuilderGBA asmmap";
  Entry entry{.value = address};
  while (columns.find_first_of("&@:") == 0) {
    const std::string_view column = before(columns, "\t");
    columns = trim(columns.substr(column.size()));
    entry.kind = column == "&ARM" ? Kind::Function : Kind::Data;
    const std::uint32_t end = column[0] == ':' ? hex(column.substr(1)).value_or(0) : 0;
    if (end > address) entry.size = end - address;
  }
  entry.name = before(columns, "\t");
  reading.add(entry);
}

}  // namespace

bool read_address_list_line(std::string_view line, Reading& reading) {
  // FEBuilderGBA declares the members of a structure on lines that start with @.
  if (is_comment(line) || line.starts_with('@')) return true;
  std::string_view rest = line;
  const std::string_view digits = take_word(rest);
  const std::optional<std::uint32_t> address = hex(digits);
  if (!address || digits.size() < 7 || rest.empty()) return false;
  if (!take_release(rest, reading.memory)) return true;
  const std::string_view text = before(before(rest, ";"), "//");
  if (text.empty()) return false;

  const bool tabbed = line.find('\t') < line.find_first_not_of(" \t", digits.size());
  const bool one_word = text.find_first_of(" \t") == std::string_view::npos;
  if (one_word && text.find_first_of("&:") != 0) {
    add_label(*address, text, reading);
  } else if (tabbed) {
    add_asmmap_row(*address, text, reading);
  } else {
    return read_nm_symbol(*address, text, reading);
  }
  return true;
}

bool read_pointer_list_line(std::string_view line, Reading& reading) {
  if (is_comment(line) || !take_release(line, reading.memory)) return true;
  const std::size_t split = line.find_first_of("= \t");
  if (split == std::string_view::npos) return false;
  const std::string_view digits = line.substr(0, split);
  const std::optional<std::uint32_t> key = hex(digits.substr(digits.starts_with("0x") ? 2 : 0));
  if (!key) return false;

  std::string_view name = trim(line.substr(split));
  if (name.starts_with('=')) name = trim(name.substr(1));
  const Address script =
      reading.memory.pointer(*key < kGbaRom.size ? kGbaRom.start + *key : Address(*key));
  if (name.empty() || !kGbaRom.contains(script)) return false;
  reading.add({script.value(), before(before(name, "//"), "\t")});
  return true;
}

}  // namespace procscope::symbol_syntax
