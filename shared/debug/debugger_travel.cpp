// The Debugger's moves in the past.

#include "debug/debugger.h"

namespace procscope {

void Debugger::travel(const std::function<Stop(History&)>& move) {
  if (!history_)
    throw Error("A single snapshot has no past. A cartridge and a running Dolphin have.");
  interrupt();
  view_.reset();
  announced_ = {};
  try {
    stop_ = move(*history_);
  } catch (const Interrupted&) {
    if (stop_.position != run_.position()) stop_ = {.position = run_.position()};
    stop_.kind = StopKind::Interrupt;
    stop_.breakpoint = 0;
  }
}

void Debugger::back(std::uint64_t count) {
  travel([&](History& history) { return history.back_to(any_instruction(), count); });
}

void Debugger::back_frames(Frame count) {
  travel([&](History& history) { return history.back_frames(count); });
}

void Debugger::back_to_breakpoint() {
  travel([&](History& history) { return history.back_to(breakpoints_.as_goal(run_), 1); });
}

void Debugger::go_to_present() {
  travel([](History& history) { return history.go_to_present(); });
}

void Debugger::go_to_frame(Frame frame) {
  bool runs_on = false;
  travel([&](History& history) {
    // With new input, all that lies ahead is new too.
    const Position known = run_.input().has_new_input() ? run_.position() : run_.frontier();
    if (frame <= known.frame) return history.go_to_frame(frame);
    Stop from = known == run_.position() ? stop_ : history.go_to_present();
    runs_on = true;
    return from;
  });
  if (runs_on) run_until(frame, false);
}

void Debugger::go_to_lifetime(LifetimeId id, bool end, Frame frame) {
  Goal goal = end ? end_of(id) : start_of(id);
  // A kept moment from after its end would not show the proc.
  if (end) goal.at_moment = {};
  travel([&](History& history) {
    return history.go_between(goal, Position::start_of(frame), Position::start_of(frame + 1));
  });
  // The stop has named the proc's first instruction, as a breakpoint on its start does.
  if (!end && stop_.id == id && history_->kept() == nullptr) announced_ = stop_.proc;
}

void Debugger::go_to_finding(const Finding& finding) {
  const Frame frame = finding.frame.value_or(0);
  // What is found at an instruction is found before it is carried out, so that one counts too.
  travel([&](History& history) {
    return history.go_between(any_instruction(), Position::start_of(frame),
                              Position::after(frame, finding.clock));
  });
}

}  // namespace procscope
