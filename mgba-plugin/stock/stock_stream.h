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
    /// By the script's count, which goes up by one each frame, sent or not.
    std::uint32_t count = 0;
    /// By mGBA's, which a reset or a savestate changes.
    std::uint32_t emulator_frame = 0;
  };

  void append(std::span<const std::uint8_t> bytes);
  /// Brings memory up to the next frame, if all of it has come, and else changes nothing.
  /// Throws Error if the bytes are not the script's.
  std::optional<Tick> next_frame();

  /// Zero where nothing has been sent. It has its regions from the first frame on.
  const Memory& memory() const { return memory_; }
  /// A copy that later frames do not change.
  Memory capture() const;
  AddressRange rom() const;
  /// Whether all of the region that starts at `start` has come since it was last forgotten.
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
