#include "cpu/where.h"

#include <algorithm>
#include <array>
#include <bit>

#include "decode/script.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

constexpr std::uint64_t kLargestPlace = 32U << 20U;

/// "text:12" as its two parts; with no such ending, `text` and nothing.
std::pair<std::string_view, std::optional<std::uint64_t>> split_number(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const auto number = colon != text.npos ? parse_number(text.substr(colon + 1)) : std::nullopt;
  return {number ? text.substr(0, colon) : text, number};
}

Address address_of(const Program& program, std::string_view text) {
  if (const auto address = resolve_address(program.symbols, text)) return *address;
  throw Error(
      fmt::format("\"{}\" is not a symbol or an address. {}", printable(text),
                  program.symbols.all().empty()
                      ? "Pass --symbols FILE for names, or write an address like 0x0202BCB1."
                      : "Members of a struct need an ELF that was built with -g."));
}

Place untyped_place(const Program& program, std::string_view text) {
  const Address address = address_of(program, text);
  const Symbol* symbol = program.symbols.find(text);
  const std::uint32_t aligned = 1U << std::countr_zero(address.value() | 4U);
  return {address, symbol != nullptr && symbol->size != 0 ? symbol->size : aligned};
}

}  // namespace

Place parse_data(const Program& program, std::string_view text) {
  const auto [name, size] = split_number(text);
  const auto typed = name.find('+') == name.npos && !parse_address(name)
                         ? program.debug_info.find(name, program.memory)
                         : std::nullopt;
  Place place = typed && typed->size != 0 ? *typed : untyped_place(program, name);
  if (size && (*size == 0 || *size > kLargestPlace))
    throw Error("A size is from 1 byte to 32 MiB.");
  if (size && *size != place.size) place = {place.address, static_cast<std::uint32_t>(*size)};
  if (!program.memory.contains(place.address, place.size)) {
    throw Error(fmt::format("The range of {} at {} is outside the game's memory.",
                            counted(place.size, "byte"), place.address));
  }
  return place;
}

std::vector<Address> parse_code(const Program& program, std::string_view text) {
  const auto [file, line] = split_number(text);
  if (!line) return {Address(address_of(program, text).value() & ~1U)};

  auto addresses = program.debug_info.addresses_of(
      file, static_cast<std::uint32_t>(std::min<std::uint64_t>(*line, UINT32_MAX)));
  if (!addresses.empty()) return addresses;
  const std::string problem = program.debug_info.empty()
                                  ? "Lines need --symbols with an ELF that was built with -g."
                                  : program.debug_info.problem();
  throw Error(std::string(trim(fmt::format("No code is known at line {} of {}, or after it. {}",
                                           *line, printable(file), problem))));
}

std::int64_t parse_value(const Program& program, std::string_view text) {
  const bool negative = text.starts_with('-');
  const auto number = parse_number(text.substr(negative ? 1 : 0));
  if (number && *number <= (negative ? 0x80000000U : 0xFFFFFFFFU)) {
    return negative ? -static_cast<std::int64_t>(*number) : static_cast<std::int64_t>(*number);
  }
  if (const auto address = resolve_address(program.symbols, text)) return address->value();
  throw Error(fmt::format("\"{}\" is not a 32-bit number or a symbol.", printable(text)));
}

std::optional<std::size_t> parse_register(std::string_view text) {
  const std::string name = lower_case(text.substr(text.starts_with('$') ? 1 : 0));
  constexpr std::array<std::string_view, 4> kLastFour = {"sp", "lr", "pc", "cpsr"};
  for (std::size_t i = 0; i <= Registers::kCpsr; ++i) {
    if (i < Registers::kCpsr && name == fmt::format("r{}", i)) return i;
    if (i >= Registers::kSp && name == kLastFour[i - Registers::kSp]) return i;
  }
  return std::nullopt;
}

std::optional<std::int64_t> read_value(const Memory& memory, const Place& place) {
  if (place.size > 4) return std::nullopt;
  if (place.type == nullptr) return memory.read(place.address, place.size);
  const std::vector<NamedValue> values = values_of(place, memory, 2);
  if (values.size() == 1) return values.front().value;
  return memory.read(place.address, place.size);
}

Bytes bytes_for(const Memory& memory, const Place& place, std::int64_t value) {
  if (place.size > 4) {
    throw Error(fmt::format("That is {}. Name one of its members, or add a size, as in :4.",
                            counted(place.size, "byte")));
  }
  const std::uint32_t bits = place.bit_size != 0 ? place.bit_size : 8 * place.size;
  const std::int64_t limit = std::int64_t{1} << bits;
  if (value >= limit || value < -limit / 2) {
    throw Error(fmt::format("{} does not fit in {}.", value, counted(bits, "bit")));
  }
  const auto mask = static_cast<std::uint32_t>(limit - 1) << place.bit_shift;
  const std::uint32_t word = (memory.read(place.address, place.size).value_or(0) & ~mask) |
                             (static_cast<std::uint32_t>(value) << place.bit_shift & mask);
  Bytes bytes;
  for (std::uint32_t i = 0; i < place.size; ++i) {
    bytes.push_back(static_cast<std::uint8_t>(word >> (8 * i)));
  }
  if (memory.byte_order() == std::endian::big) std::ranges::reverse(bytes);
  return bytes;
}

Condition::Condition(const Program& program, std::string_view text) {
  // The operator is the last one, because a path may have "->" in it.
  const std::size_t end = text.find_last_of("=<>");
  const std::size_t start = end == text.npos ? end : text.find_last_not_of("=!<>", end);
  const std::string_view sign = start == text.npos ? "" : text.substr(start + 1, end - start);
  if_less_ = sign == "<" || sign == "<=" || sign == "!=";
  if_equal_ = sign == "==" || sign == "<=" || sign == ">=";
  if_greater_ = sign == ">" || sign == ">=" || sign == "!=";
  if (!if_less_ && !if_equal_ && !if_greater_) {
    throw Error(
        "A condition compares a register or memory with a number, as in r0 == 5. It may use ==, "
        "!=, <, <=, > or >=.");
  }
  const std::string_view left = trim(text.substr(0, start + 1));
  register_ = parse_register(left);
  if (!register_) place_ = parse_data(program, left);
  if (place_.size > 4) throw Error("A condition reads up to 4 bytes. Add a size, as in :2.");
  value_ = parse_value(program, trim(text.substr(end + 1)));
}

bool Condition::holds(const Memory& memory, const Registers& registers) const {
  std::int64_t left = 0;
  std::uint32_t size = 4;
  if (register_) {
    left = *register_ == Registers::kCpsr ? registers.cpsr : registers.r[*register_];
  } else {
    left = read_value(memory, place_).value_or(0);
    size = place_.size;
  }
  // A value with no type is treated as signed if it is compared with a negative number.
  const std::int64_t range = std::int64_t{1} << (8 * size);
  if (value_ < 0 && place_.type == nullptr && left >= range / 2) left -= range;
  return left < value_ ? if_less_ : left == value_ ? if_equal_ : if_greater_;
}

}  // namespace procscope
