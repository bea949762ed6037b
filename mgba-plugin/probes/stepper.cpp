#include "mgba-plugin/probes/stepper.h"

#include <utility>

namespace procscope::mgba {

void Stepper::listen(CpuListener* listener, const CpuProbes& probes) {
  listener_ = probes.every_instruction ? listener : nullptr;
}

bool Stepper::run() {
  if (!stop_at_ && listener_ == nullptr) return machine_.run();
  bool frame_over = false;
  while (!events_.stopped() && !passed_stop() && !frame_over) {
    if (machine_.at_instruction() && stops_before_instruction()) break;
    frame_over = machine_.step();
  }
  return frame_over;
}

/// An instruction is done once the clock has moved on from the value that it began at.
bool Stepper::passed_stop() {
  if (!stop_at_ || stop_at_->phase != Position::Phase::AfterEvents) return false;
  const EventQueue::Time now = events_.now();
  if (Position::after(now.frame, now.clock) <= *stop_at_) return false;
  stopped_at_ = stop_at_;
  return true;
}

bool Stepper::stops_before_instruction() {
  const EventQueue::Time now = events_.now();
  const Position position = Position::before(now.frame, now.clock);
  const bool stops = (stop_at_ && position >= *stop_at_) ||
                     (listener_ != nullptr && std::exchange(told_, position) != position &&
                      listener_->before_instruction(position, machine_.registers()));
  if (stops) stopped_at_ = position;
  return stops;
}

}  // namespace procscope::mgba
