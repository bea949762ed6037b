#pragma once

#include "mgba-plugin/probes/call_tracker.h"

namespace procscope::mgba {

/// Notices each pass of the game's main loop, by seeing it run the proc trees. Tree 0 does not
/// count: an interrupt runs that tree, even in a game that hangs.
class MainLoop {
 public:
  MainLoop(const Machine& machine, const Profile& profile, Taps& taps, const CallTracker& calls,
           const EventQueue& events);

  /// As Cpu::last_main_loop().
  Frame last_frame() const { return last_frame_; }
  void restore(Frame last_frame) { last_frame_ = last_frame; }
  /// Counts this frame as one in which the game did not hang.
  void note_alive() { last_frame_ = events_.now().frame; }

  void branched(Address target);
  void loaded(const Access& load);

 private:
  void runs_tree();

  const ARMCore& cpu_;
  const CallTracker& calls_;
  const EventQueue& events_;
  Address run_routine_;
  AddressRange roots_;
  Frame last_frame_ = 0;
};

}  // namespace procscope::mgba
