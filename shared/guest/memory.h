#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "guest/address.h"

namespace procscope {

using Bytes = std::vector<std::uint8_t>;

/// A contiguous block of guest memory.
struct Region {
  Address start;
  std::span<const std::uint8_t> bytes;
  /// Keeps `bytes` alive. Null when they outlive every copy of the Memory anyway.
  std::shared_ptr<const void> owner;

  static Region owning(Address start, Bytes bytes);
};

/// A read-only, bounds-checked view of the guest. Copies are cheap, and share the bytes.
///
/// Guest memory may be torn or corrupt, so every read can fail, and none spans two regions.
class Memory {
 public:
  Memory() = default;
  /// Where regions overlap, the first that holds the whole read answers it.
  Memory(std::endian byte_order, std::vector<Region> regions)
      : byte_order_(byte_order), regions_(std::move(regions)) {}

  std::endian byte_order() const { return byte_order_; }
  const std::vector<Region>& regions() const { return regions_; }

  /// Exactly `size` bytes, or none.
  std::span<const std::uint8_t> bytes(Address address, std::uint32_t size) const {
    for (const Region& region : regions_) {
      const std::size_t offset = address - region.start;
      if (offset < region.bytes.size() && size <= region.bytes.size() - offset) {
        return region.bytes.subspan(offset, size);
      }
    }
    return {};
  }
  bool contains(Address address, std::uint32_t size = 1) const {
    return !bytes(address, size).empty();
  }

  /// An unsigned value of 1, 2 or 4 bytes.
  std::optional<std::uint32_t> read(Address address, std::uint32_t size) const {
    const auto found = bytes(address, size);
    if (found.empty()) return std::nullopt;
    std::uint32_t value = 0;
    if (size == sizeof value && byte_order_ == std::endian::native) {
      std::memcpy(&value, found.data(), sizeof value);
      return value;
    }
    for (std::uint32_t i = 0; i < size; ++i) {
      value = value << 8U | found[byte_order_ == std::endian::big ? i : size - 1 - i];
    }
    return value;
  }
  std::optional<std::uint8_t> u8(Address address) const { return read(address, 1); }
  std::optional<std::uint16_t> u16(Address address) const { return read(address, 2); }
  std::optional<std::uint32_t> u32(Address address) const { return read(address, 4); }
  /// The pointer stored at `address`; null if that cannot be read.
  Address pointer(Address address) const { return Address(u32(address).value_or(0)); }
  /// The raw bytes up to a zero, and at most kNameLimit of them.
  std::optional<std::string> text(Address address) const;

  /// A copy of this Memory in which `ranges` keep their current bytes, whatever the guest does
  /// next.
  Memory frozen(std::span<const AddressRange> ranges) const;

 private:
  std::endian byte_order_ = std::endian::little;
  std::vector<Region> regions_;
};

}  // namespace procscope
