#pragma once

#include <fmt/core.h>

#include "guest/address.h"

/// Lets fmt and spdlog print an Address.
template <>
struct fmt::formatter<procscope::Address> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(procscope::Address address, format_context& context) {
    // Not format_to(): clang 14 and g++ mangle its symbol differently, so it fails to link.
    auto out = context.out();
    for (const char letter : to_string(address)) *out++ = letter;
    return out;
  }
};
