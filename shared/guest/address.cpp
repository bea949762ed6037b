#include "guest/address.h"

#include <fmt/core.h>

#include <charconv>

namespace procscope {

std::string to_string(Address address) { return fmt::format("0x{:08X}", address.value()); }

std::optional<Address> parse_address(std::string_view text) {
  if (text.starts_with("0x") || text.starts_with("0X")) {
    text.remove_prefix(2);
  } else if (text.starts_with('$')) {
    text.remove_prefix(1);
  } else if (text.size() != 8) {
    return std::nullopt;
  }
  std::uint32_t value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value, 16);
  if (error != std::errc() || end != last) return std::nullopt;
  return Address(value);
}

}  // namespace procscope
