#pragma once

#include <optional>
#include <vector>

#include "mgba-plugin/probes/event_queue.h"
#include "mgba-plugin/probes/taps.h"

namespace procscope::mgba {

/// Runs the machine at full speed, or one instruction at a time where a listener or a position to
/// stop at needs that. Both ways take the same cycles.
///
/// The CPU can only reach a breakpoint from some branch's target, through code with no
/// unconditional branch. So only that stretch of code is stepped, and the rest runs at full speed.
class Stepper {
 public:
  Stepper(Machine& machine, Taps& taps, const EventQueue& events)
      : machine_(machine), taps_(taps), events_(events) {}

  void listen(CpuListener* listener, const CpuProbes& probes);
  void stop_at(std::optional<Position> position) { stop_at_ = position; }
  std::optional<Position> stopped_at() const { return stopped_at_; }
  /// Call this before each run of the Target.
  void forget_stop() { stopped_at_.reset(); }
  /// Call this after the machine has been put into another state.
  void restart() { told_.reset(); }

  /// Runs to the end of the frame and returns true. Returns false if the Stepper or the event queue
  /// stops it earlier.
  bool run();
  /// As TapListener::judge().
  bool judge(Address target) { return breakpoints_.empty() || enter(target); }

 private:
  bool enter(Address start);
  bool passed_stop();
  bool stops_before_instruction();

  Machine& machine_;
  Taps& taps_;
  const EventQueue& events_;

  CpuListener* listener_ = nullptr;
  bool every_instruction_ = false;
  /// Sorted, and empty if the listener hears of every instruction.
  std::vector<Address> breakpoints_;
  /// The last stretch of code that was found to lead to a breakpoint, including the breakpoint.
  AddressRange stretch_;

  std::optional<Position> stop_at_, stopped_at_;
  /// The last instruction that was reported to a listener.
  std::optional<Position> told_;
};

}  // namespace procscope::mgba
