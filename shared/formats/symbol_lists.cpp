// Lists with an address and a name on each line: no$gba's, nm's and FEBuilderGBA's.

#include "formats/symbol_syntax.h"
#include "formats/text_lines.h"
#include "guest/text.h"

namespace procscope::symbol_syntax {

namespace {

bool is_comment(std::string_view line) {
  return line.starts_with(';') || line.starts_with('#') || line.starts_with("//") ||
         line.starts_with("--");
}

/// FEBuilderGBA keeps both releases of a game in one list, and ends a line that is for only one
/// with {J} or {U}. Removes that, and returns whether the line is for the ROM at hand.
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
  if (label.starts_with('.')) return;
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

/// What nm prints after an address: a letter for the section, in lower case if local, and a name.
bool is_nm_symbol(std::string_view letter, std::string_view name) {
  constexpr std::string_view kSections = "ABDGRSTVWabdgrstvw";
  return letter.size() == 1 && kSections.find(letter) != std::string_view::npos &&
         name.find_first_of(" \t") == std::string_view::npos;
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

  rest = text;
  const std::string_view first = take_word(rest);
  if (first.empty()) return false;
  if (rest.empty()) {
    add_label(*address, first, reading);
  } else if (line[digits.size()] == ' ' && is_nm_symbol(first, rest)) {
    reading.file.format = "nm";
    if (!rest.starts_with('$')) reading.add({*address, rest, 0, /*local=*/first[0] >= 'a'});
  } else if (line[digits.size()] == '\t') {
    // A description may have spaces. Further columns give a routine's arguments.
    reading.file.format = "FEBuilderGBA asmmap";
    reading.add({*address, before(text, "\t")});
  } else {
    return false;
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
