// What a user means by WHERE and by a condition. Each parser throws Error.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cpu/program.h"
#include "target/cpu.h"

namespace procscope {

/// An address, a symbol, "symbol+0x10" or a path such as "gGame.units[1].hp"; ":N" gives a size. If
/// no size is known, it is 4, 2 or 1 bytes: the largest that the address is aligned for.
Place parse_data(const Program& program, std::string_view text);

/// An address, a symbol, "symbol+0x10" or "FILE:LINE", which may have code in several routines.
std::vector<Address> parse_code(const Program& program, std::string_view text);

/// A number of up to 32 bits, which may be negative, or the address of a symbol.
std::int64_t parse_value(const Program& program, std::string_view text);

/// The index of "r0" to "r15", "sp", "lr" or "pc", or Registers::kCpsr for "cpsr".
std::optional<std::size_t> parse_register(std::string_view text);

/// The number in a place of up to four bytes, with its sign if its type has one.
std::optional<std::int64_t> read_value(const Memory& memory, const Place& place);
/// The bytes that make a place hold `value`. Throws Error if it does not fit.
Bytes bytes_for(const Memory& memory, const Place& place, std::int64_t value);

/// A register or a place in memory compared with a number, as in "r0 == 5" or "gGame.lock != 0".
class Condition {
 public:
  Condition(const Program& program, std::string_view text);
  bool holds(const Memory& memory, const Registers& registers) const;

 private:
  std::optional<std::size_t> register_;
  Place place_;
  bool if_less_ = false, if_equal_ = false, if_greater_ = false;
  std::int64_t value_ = 0;
};

}  // namespace procscope
