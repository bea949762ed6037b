#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>

#include "guest/memory.h"

namespace procscope::mgba {

/// Rebuilds the guest's memory from what procscope.lua sends. docs/mgba.md gives the messages.
class StockStream {
 public:
  /// The end of a frame.
  struct Tick {
    /// The script's frame count, which goes up by one each frame, whether or not the frame is sent.
    std::uint32_t count = 0;
    /// mGBA's frame count, which a reset or a savestate changes.
    std::uint32_t emulator_frame = 0;
  };

  void append(std::span<const std::uint8_t> bytes);
  /// Applies the next frame to memory if all of its data has arrived, and otherwise changes
  /// nothing. Throws Error if the bytes do not come from procscope.lua.
  std::optional<Tick> next_frame();

  /// Zero where nothing has been sent. It has no regions until the first frame.
  const Memory& memory() const { return memory_; }
  /// A copy that later frames do not change.
  Memory capture() const;
  AddressRange rom() const;
  /// Whether all of the region at `start` has arrived since the last forget(start).
  bool has_received(Address start) const;
  void forget(Address start);

 private:
  struct Area {
    std::shared_ptr<Bytes> bytes;
    bool received_end = false;
  };

  void greet(std::uint32_t version, std::span<const std::uint8_t> payload);
  void store(Address address, std::span<const std::uint8_t> payload);

  Bytes input_;
  std::map<Address, Area> areas_;
  Memory memory_;
};

}  // namespace procscope::mgba
