#pragma once

// The few PowerPC instructions that the plugin has to read or write.

#include <cstdint>
#include <optional>

#include "guest/address.h"

namespace procscope::powerpc {

constexpr std::uint32_t kReturn = 0x4E800020;

constexpr std::uint32_t primary_opcode(std::uint32_t word) { return word >> 26U; }

/// Where a relative `b` or `bl` at `at` leads.
constexpr std::optional<Address> branch_target(std::uint32_t word, Address at) {
  if (primary_opcode(word) != 18 || (word & 2U) != 0) return std::nullopt;
  constexpr std::uint32_t kSign = 0x02000000;
  return at + (((word & 0x03FFFFFCU) ^ kSign) - kSign);
}

/// Whether it is a `bl`.
constexpr bool is_call(std::uint32_t word) { return (word & 0xFC000003U) == 0x48000001U; }

/// A `b`, which reaches all of main memory.
constexpr std::uint32_t branch(Address from, Address to) {
  return 0x48000000U | ((to - from) & 0x03FFFFFCU);
}

/// The instruction that does at `to` what `word` does at `from`, if there is one.
constexpr std::optional<std::uint32_t> moved(std::uint32_t word, Address from, Address to) {
  if (const auto target = branch_target(word, from); target && !is_call(word)) {
    return branch(to, *target);
  }
  const std::uint32_t opcode = primary_opcode(word);
  if (opcode == 0 || (opcode >= 16 && opcode <= 19)) return std::nullopt;
  return word;
}

}  // namespace procscope::powerpc
