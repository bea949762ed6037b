// Source files that define names as numbers: assembly, linker scripts and headers.

#include <algorithm>
#include <array>
#include <utility>

#include "debuginfo/symbols/syntax.h"
#include "debuginfo/text_lines.h"
#include "guest/text.h"

namespace procscope::symbol_syntax {

namespace {

/// The cartridge's header lies below this, so a smaller value is a constant.
constexpr std::uint32_t kLowestRomOffset = 0x100;
/// Below this, a value may be the id of a song or a text, or the offset of one of the first
/// routines.
constexpr std::uint32_t kLowestSureOffset = 0x1000;

struct Directive {
  std::string_view word;
  Kind kind = Kind::Unknown;
  bool value_first = false;
};

constexpr std::array<Directive, 9> kDirectives = {{
    {"SET_FUNC", Kind::Function},
    {"SET_DATA", Kind::Data},
    {"fun", Kind::Function, true},
    {"dat", Kind::Data, true},
    {"SET_ABS_FUNC", Kind::Function},
    {"SET_ABS_DATA", Kind::Data},
    {".set"},
    {".equ"},
    {".definelabel"},
}};

bool is_identifier(std::string_view text) {
  const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
  const auto is_allowed = [&](char letter) {
    return is_digit(letter) || letter == '_' || letter == '.' || letter == '$' ||
           (letter >= 'A' && letter <= 'Z') || (letter >= 'a' && letter <= 'z') ||
           static_cast<unsigned char>(letter) >= 0x80;
  };
  return !text.empty() && !is_digit(text[0]) && text != "." &&
         std::ranges::all_of(text, is_allowed);
}

std::optional<std::uint32_t> number(std::string_view text) {
  if (text.starts_with('$')) return hex(text.substr(1));
  const std::optional<std::uint64_t> value = parse_number(text);
  if (!value || *value > UINT32_MAX) return std::nullopt;
  return static_cast<std::uint32_t>(*value);
}

/// A number, perhaps in brackets or quotes, perhaps with an offset or the Thumb bit added.
std::optional<std::uint32_t> value_of(std::string_view text) {
  text = trim(text);
  if (const std::optional<std::uint32_t> plain = number(text)) return plain;
  while ((text.starts_with('(') && text.ends_with(')')) ||
         (text.size() > 1 && text.starts_with('"') && text.ends_with('"'))) {
    text = trim(text.substr(1, text.size() - 2));
  }
  const std::size_t split = text.find_first_of("+|");
  if (split == std::string_view::npos) return number(text);
  const std::optional<std::uint32_t> left = number(trim(text.substr(0, split)));
  const std::optional<std::uint32_t> right = number(trim(text.substr(split + 1)));
  if (!left || !right) return std::nullopt;
  return text[split] == '+' ? *left + *right : *left | *right;
}

/// Removes the next run of code from `line`, and the comment after it.
std::string_view take_code(std::string_view& line, Reading& reading) {
  if (reading.in_block_comment) {
    const std::size_t end = line.find("*/");
    reading.in_block_comment = end == std::string_view::npos;
    line = reading.in_block_comment ? std::string_view() : line.substr(end + 2);
  }
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] != '@' && line[i] != '/' && line[i] != ';') continue;
    const std::string_view code = line.substr(0, i);
    const std::string_view rest = line.substr(i);
    if (rest.starts_with("/*")) {
      reading.in_block_comment = true;
      line = rest.substr(2);
    } else if (rest.starts_with(';') && code.find('=') != std::string_view::npos) {
      line = rest.substr(1);
    } else if (rest.starts_with('/') && !rest.starts_with("//")) {
      continue;
    } else {
      line = {};
    }
    return trim(code);
  }
  return trim(std::exchange(line, {}));
}

bool read_directive(const Directive& directive, std::string_view operands, Reading& reading) {
  const std::size_t split = std::min(operands.find(','), operands.size());
  std::string_view name = trim(operands.substr(0, split));
  std::string_view digits = trim(operands.substr(std::min(split + 1, operands.size())));
  if (digits.empty()) {
    digits = name;
    name = take_word(digits);
  }
  if (directive.value_first) std::swap(name, digits);

  const std::optional<std::uint32_t> value = value_of(digits);
  // The macros' own bodies set a parameter.
  if (!value || !is_identifier(name)) return name.starts_with('\\');
  reading.file.format = "reference assembly";
  reading.add({.value = *value, .name = name, .kind = directive.kind});
  return true;
}

bool read_define(std::string_view operands, Reading& reading) {
  const std::string_view name = take_word(operands);
  if (operands.empty()) return true;
  const std::optional<std::uint32_t> value = value_of(operands);
  if (!value || !is_identifier(name)) return false;
  reading.file.format = "header";
  const bool is_offset =
      *value >= kLowestRomOffset && *value < kGbaRom.size &&
      (*value >= kLowestSureOffset || reading.begins_routine(kGbaRom.start + (*value & ~1U)));
  reading.add({is_offset ? kGbaRom.start.value() + *value : *value, name});
  return true;
}

bool read_assignment(std::string_view code, Reading& reading) {
  if (code.starts_with("PROVIDE") && code.ends_with(')')) {
    code.remove_suffix(1);
    code.remove_prefix(code.find('(') + 1);
  }
  const std::size_t equals = code.find('=');
  if (equals == std::string_view::npos) return false;
  const std::string_view name = trim(code.substr(0, equals));
  const std::optional<std::uint32_t> value = value_of(code.substr(equals + 1));
  if (!value || !is_identifier(name)) return false;
  reading.file.format = "linker script";
  reading.add({*value, name});
  return true;
}

bool read_statement(std::string_view code, Reading& reading) {
  std::string_view operands = code;
  const std::string_view word = take_word(operands);
  for (const Directive& directive : kDirectives) {
    if (equal_ignoring_case(word, directive.word) && !operands.starts_with('=')) {
      return read_directive(directive, operands, reading);
    }
  }
  if (equal_ignoring_case(word, "#define")) return read_define(operands, reading);
  return word.starts_with('#') || word.starts_with('.') || read_assignment(code, reading);
}

}  // namespace

bool read_source_line(std::string_view line, Reading& reading) {
  bool understood = true;
  while (!line.empty()) {
    const std::string_view code = take_code(line, reading);
    if (!code.empty() && !read_statement(code, reading)) understood = false;
  }
  return understood;
}

bool read_decomp_toolkit_line(std::string_view line, Reading& reading) {
  // name = section:0xADDRESS; // type:object size:0x70 scope:local
  if (line.starts_with("//") || line.starts_with('#')) return true;
  const std::size_t semicolon = std::min(line.find(';'), line.size());
  const std::string_view code = line.substr(0, semicolon);
  const std::size_t equals = code.rfind('=');
  const std::size_t colon = code.rfind(':');
  if (colon == std::string_view::npos || equals > colon) return false;
  const std::optional<std::uint32_t> address = number(trim(code.substr(colon + 1)));
  if (!address) return false;

  Entry entry{.value = *address, .name = trim(code.substr(0, equals))};
  for (std::string_view attributes = line.substr(semicolon); !attributes.empty();) {
    const std::string_view attribute = take_word(attributes);
    if (attribute.starts_with("size:")) entry.size = number(attribute.substr(5)).value_or(0);
    if (attribute == "scope:local" || attribute == "type:label") entry.local = true;
  }
  reading.add(entry);
  return true;
}

}  // namespace procscope::symbol_syntax
