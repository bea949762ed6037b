#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace procscope {

/// The longest name, of a proc or a symbol, in bytes.
constexpr std::size_t kNameLimit = 255;

inline std::string_view as_text(std::span<const std::uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline std::span<const std::uint8_t> as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Text that is safe on a terminal or in the window: control codes and bytes that are not UTF-8
/// become `\xNN`.
std::string printable(std::string_view text);

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);

/// Whether `text` fits `pattern`, in which `*` stands for any run of characters. Ignores case.
bool matches_wildcard(std::string_view pattern, std::string_view text);

/// Reads a whole decimal number, or a hexadecimal one after "0x".
std::optional<std::uint64_t> parse_number(std::string_view text);

/// As in "1 frame" and "1,204 frames".
std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace procscope
