#pragma once

#include <cstdint>
#include <span>

#include "guest/error.h"

namespace procscope::mgba {

/// Reads a little-endian file from front to back.
class ByteReader {
 public:
  /// Reading past the end throws an Error with the text `damaged`.
  ByteReader(std::span<const std::uint8_t> bytes, const char* damaged)
      : rest_(bytes), damaged_(damaged) {}

  std::span<const std::uint8_t> rest() const { return rest_; }

  std::span<const std::uint8_t> take(std::size_t size) {
    if (size > rest_.size()) throw Error(damaged_);
    const auto taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  /// `size` is at most 4.
  std::uint32_t number(std::size_t size) {
    const auto bytes = take(size);
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < size; ++i) value |= std::uint32_t{bytes[i]} << (8 * i);
    return value;
  }

 private:
  std::span<const std::uint8_t> rest_;
  const char* damaged_;
};

}  // namespace procscope::mgba
