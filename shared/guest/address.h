#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace procscope {

/// An address in the guest, never a host pointer or a count. Zero is null, and also "unknown".
class Address {
 public:
  constexpr Address() = default;
  constexpr explicit Address(std::uint32_t value) : value_(value) {}

  constexpr std::uint32_t value() const { return value_; }
  constexpr explicit operator bool() const { return value_ != 0; }
  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the implied comparison with 0 for a pointer's.
  constexpr auto operator<=>(const Address&) const = default;

  /// Arithmetic wraps at 32 bits, as the guest's does.
  constexpr Address operator+(std::uint32_t bytes) const { return Address(value_ + bytes); }
  constexpr Address operator-(std::uint32_t bytes) const { return Address(value_ - bytes); }
  constexpr std::uint32_t operator-(Address other) const { return value_ - other.value_; }

 private:
  std::uint32_t value_ = 0;
};

struct AddressRange {
  Address start;
  std::uint32_t size = 0;

  constexpr bool contains(Address address) const { return address - start < size; }
  /// Treats the range as an array, and gives the index of the element that starts exactly at
  /// `address`. A range that starts at null has no elements.
  constexpr std::optional<std::uint32_t> index_of(Address address, std::uint32_t stride) const {
    if (!start || !contains(address) || (address - start) % stride != 0) return std::nullopt;
    return (address - start) / stride;
  }
  constexpr bool operator==(const AddressRange&) const = default;
};

/// As in "0x02024E68".
std::string to_string(Address address);

/// Reads hexadecimal after "0x" or "$", or exactly eight bare digits; anything else may be a name.
std::optional<Address> parse_address(std::string_view text);

}  // namespace procscope

template <>
struct std::hash<procscope::Address> {
  std::size_t operator()(procscope::Address address) const noexcept { return address.value(); }
};
