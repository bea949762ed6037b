#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>

#include "target/target.h"

namespace procscope {

/// Tells a hung game from a paused Dolphin, when no frame ends. A paused Dolphin changes no memory.
/// In a hung game, the interrupts go on, and their handlers write to memory.
class StallWatch {
 public:
  /// `ram` is live, and must not include anything that procscope itself writes.
  explicit StallWatch(std::span<const std::uint8_t> ram) : ram_(ram) {}

  void frame_ended() { *this = StallWatch(ram_); }
  /// Call this for time in which the game was free to run, and no frame ended.
  void waited(std::chrono::duration<double> time);
  Stall stall() const { return stall_; }

 private:
  std::span<const std::uint8_t> ram_;
  Stall stall_;
  double seconds_since_look_ = 0;
  std::optional<std::size_t> last_hash_;
};

}  // namespace procscope
