#pragma once

#include <chrono>

#include "decode/snapshot.h"
#include "dolphin-scripts/live/event_queue.h"

namespace procscope {

/// Events from looking at a running game once a frame, which needs no hook.
class SnapshotPoller {
 public:
  /// Queues events for the procs that are alive. All that `live` refers to must outlive this.
  SnapshotPoller(const Guest& live, EventQueue& queue);

  /// Queues what has changed, if a frame has passed.
  void poll(EventQueue& queue);
  /// The memory that the last events came from.
  const Memory& memory() const { return memory_; }

 private:
  using Clock = std::chrono::steady_clock;

  std::uint32_t read_counter() const;
  /// How many frames have passed. Nullopt if the counter went back, or rose faster than a game
  /// runs.
  std::optional<std::uint32_t> frames_passed() const;
  Snapshot look();

  Guest live_;
  Memory memory_;
  std::uint32_t counter_ = 0;
  Clock::time_point looked_;
  Snapshot snapshot_;
};

}  // namespace procscope
