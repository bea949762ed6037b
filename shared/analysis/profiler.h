#pragma once

#include <cstdint>
#include <vector>

#include "trace/tracker.h"

namespace procscope {

/// What one script, or one callback, has cost.
struct Cost {
  /// The script, or the callback's routine.
  Address address;
  /// Without the procs nested in it, and with them. Neither counts interrupts.
  std::uint64_t own = 0, inclusive = 0;
  std::uint64_t calls = 0;
  /// The frame in which its own cost was highest, and that cost.
  Frame worst_frame = 0;
  std::uint64_t worst = 0;
};

/// A frame whose work did not fit in it.
struct LagFrame {
  struct Share {
    Address script;
    std::uint64_t own = 0;
  };
  Frame frame = 0;
  /// The few scripts that filled it, dearest first.
  std::vector<Share> scripts;
};

struct ProfileReport {
  /// Costs are emulated cycles, or with no cycle clock they count script instructions.
  bool in_cycles = false;
  std::uint64_t cycles_per_frame = 0;
  Frame frames = 0;
  /// Dearest first.
  std::vector<Cost> scripts, callbacks;
  std::uint64_t lag_frame_count = 0;
  /// The most recent ones, oldest first.
  std::vector<LagFrame> lag_frames;
};

/// Adds up where the time goes. A plain value, like the Tracker.
class Profiler {
 public:
  Profiler() = default;
  /// `cycles_per_frame` is 0 if the Target's clock does not count cycles.
  explicit Profiler(std::uint64_t cycles_per_frame);

  EventMask events() const;
  /// Call it after the Tracker has applied the event.
  void observe(const Event& event, const Guest& guest, const Tracker& tracker);
  ProfileReport report() const;
};

}  // namespace procscope
