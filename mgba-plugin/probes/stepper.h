#pragma once

#include <optional>

#include "mgba-plugin/probes/event_queue.h"

namespace procscope::mgba {

/// Runs the machine at full speed, or one instruction at a time where a listener or a position to
/// stop at needs that. Both ways take the same cycles.
class Stepper {
 public:
  Stepper(Machine& machine, const EventQueue& events) : machine_(machine), events_(events) {}

  void listen(CpuListener* listener, const CpuProbes& probes);
  void stop_at(std::optional<Position> position) { stop_at_ = position; }
  std::optional<Position> stopped_at() const { return stopped_at_; }
  /// Call this before each run of the Target.
  void forget_stop() { stopped_at_.reset(); }
  /// Call this after the machine has been put into another state.
  void restart() { told_.reset(); }

  /// Runs to the end of the frame and returns true, or to a stop of its own or of the event queue.
  bool run();

 private:
  bool passed_stop();
  bool stops_before_instruction();

  Machine& machine_;
  const EventQueue& events_;
  /// Null unless it wants to hear of instructions.
  CpuListener* listener_ = nullptr;
  std::optional<Position> stop_at_, stopped_at_;
  /// The last instruction that a listener has heard of.
  std::optional<Position> told_;
};

}  // namespace procscope::mgba
