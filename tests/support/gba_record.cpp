#include "tests/support/gba_record.h"

#include <cstddef>
#include <cstring>
#include <stdexcept>

namespace procscope::test {
namespace {

constexpr Address kEwram(0x02000000);

/// The host is little-endian, as the console is.
template <typename T>
T read_as(const Memory& memory, std::size_t offset) {
  const auto bytes =
      memory.bytes(Address(RECORD_ADDRESS) + static_cast<std::uint32_t>(offset), sizeof(T));
  if (bytes.empty()) throw std::runtime_error("the cartridge's record is not in this memory");
  T value;
  std::memcpy(&value, bytes.data(), sizeof(T));
  return value;
}

}  // namespace

void GbaRecordReader::drain(const Memory& memory, std::uint64_t frame) {
  const auto count = read_as<std::uint32_t>(memory, offsetof(GbaRecord, count));
  if (count < read_) read_ = 0;
  if (count - read_ > RECORD_CAPACITY) throw std::runtime_error("the cartridge's record overran");
  for (; read_ < count; ++read_) {
    const auto offset =
        offsetof(GbaRecord, entries) + read_ % RECORD_CAPACITY * sizeof(RecordEntry);
    entries_.push_back({read_as<RecordEntry>(memory, offset), frame});
  }

  lag_frames_ = read_as<std::uint32_t>(memory, offsetof(GbaRecord, lag_frames));
  timings_.clear();
  for (std::size_t timer = 0; timer < RECORD_TIMER_COUNT; ++timer) {
    const auto offset = offsetof(GbaRecord, timings) + timer * sizeof(RecordTiming);
    timings_.push_back(read_as<RecordTiming>(memory, offset));
  }
}

void GbaRecordReader::drain(std::span<const std::uint8_t> ewram, std::uint64_t frame) {
  drain(Memory(std::endian::little, {{kEwram, ewram, nullptr}}), frame);
}

}  // namespace procscope::test
