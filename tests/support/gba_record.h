#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "demo/gba/record.h"
#include "guest/memory.h"

namespace procscope::test {

/// An entry of a demo cartridge's own record. demo/gba/record.h says what each kind holds.
struct GbaRecorded : RecordEntry {
  /// What was passed to the drain() that found it.
  std::uint64_t frame = 0;
};

/// Follows the record as it grows, through soft resets too.
class GbaRecordReader {
 public:
  /// Call it after every frame. Throws if the cartridge has overwritten entries that were not read.
  void drain(const Memory& memory, std::uint64_t frame = 0);
  /// The same, given all 256 KiB of EWRAM.
  void drain(std::span<const std::uint8_t> ewram, std::uint64_t frame = 0);

  const std::vector<GbaRecorded>& entries() const { return entries_; }
  /// These two are as of the last drain, and count from the last reset.
  const RecordTiming& timing(RecordTimer timer) const { return timings_.at(timer); }
  std::uint32_t lag_frames() const { return lag_frames_; }

 private:
  std::uint32_t read_ = 0;
  std::uint32_t lag_frames_ = 0;
  std::vector<RecordTiming> timings_;
  std::vector<GbaRecorded> entries_;
};

}  // namespace procscope::test
