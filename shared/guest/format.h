#pragma once

#include <fmt/core.h>

#include "guest/address.h"

/// Lets fmt and spdlog print an Address.
template <>
struct fmt::formatter<procscope::Address> {
  static constexpr auto parse(format_parse_context& context) { return context.begin(); }
  static auto format(procscope::Address address, format_context& context) {
    return fmt::format_to(context.out(), "0x{:08X}", address.value());
  }
};
