// The Debugger's moves in the past.

#include <fmt/core.h>

#include "debug/cpu_goals.h"
#include "debug/debugger.h"

namespace procscope {

void Debugger::travel(const std::function<Stop(History&)>& move) {
  if (!history_)
    throw Error(
        "A single snapshot has no past. Going back needs a cartridge or a running Dolphin.");
  interrupt();
  view_.reset();
  announced_ = {};
  update_interest();
  try {
    stop_ = move(*history_);
  } catch (const Interrupted&) {
    if (stop_.position != run_.position()) stop_ = {.position = run_.position()};
    stop_.kind = StopKind::Interrupt;
    stop_.breakpoint = 0;
  }
  diagnosis_.skip_to_now();
}

void Debugger::back_to(const Goal& goal, std::uint64_t count) {
  travel([&](History& history) { return history.back_to(goal, count); });
}

void Debugger::back_frames(Frame count) {
  travel([&](History& history) { return history.back_frames(count); });
}

void Debugger::back_to_breakpoint() {
  // Findings in native code are not found by replaying events, so the search goes back only as far
  // as the last of them.
  std::optional<ExplainedFinding> last;
  for (const ExplainedFinding& finding : view()->findings) {
    if (is_native(finding.kind) && finding.position < run_.position()) last = finding;
  }
  travel([&](History& history) {
    const Goal goal = breakpoints_.as_goal(run_);
    if (!last) return history.back_to(goal, 1);
    Stop found = history.go_between(goal, last->position, run_.position().previous());
    if (found.kind != StopKind::Frame) return found;
    found = stop_before(StopKind::Breakpoint, found.position, run_);
    found.detail = fmt::format("{}: {}", last->kind, last->message);
    return found;
  });
}

void Debugger::go_to_present() {
  travel([](History& history) { return history.go_to_present(); });
}

void Debugger::go_to_frame(Frame frame) {
  bool runs_on = false;
  travel([&](History& history) {
    // With new input, the recorded future no longer applies.
    const Position known = run_.input().has_new_input() ? run_.position() : run_.frontier();
    if (frame <= known.frame) return history.go_to_frame(frame);
    Stop from = known == run_.position() ? stop_ : history.go_to_present();
    runs_on = true;
    return from;
  });
  if (runs_on) run_on({.until_frame = frame, .heeds_breakpoints = false, .heeds_crashes = false});
}

void Debugger::go_to_lifetime(LifetimeId id, bool end, Frame frame) {
  Goal goal = end ? end_of(id) : start_of(id);
  // A kept moment from after the proc's end would not show the proc.
  if (end) goal.at_moment = {};
  travel([&](History& history) {
    Stop found = history.go_between(goal, Position::start_of(frame), Position::start_of(frame + 1));
    const bool started_before = !end && run_.seen().tracker.last_id() >= id;
    if (found.kind != StopKind::Frame || run_.keyframes() == nullptr || started_before)
      return found;
    found = history.go_to_frame(frame + 1);
    found.kind = StopKind::Timeout;
    return found;
  });
  // The stop already shows the proc's first instruction, as a breakpoint on its start does.
  if (!end && stop_.id == id && history_->kept() == nullptr) announced_ = stop_.proc;
}

void Debugger::go_to_finding(const ExplainedFinding& finding) {
  if (is_native(finding.kind)) return go_to(finding.position);
  const Frame frame = finding.frame.value_or(0);
  // A finding at an instruction is made before that instruction runs, so the search includes it.
  travel([&](History& history) {
    return history.go_between(any_instruction(), Position::start_of(frame),
                              Position::after(frame, finding.clock));
  });
}

}  // namespace procscope
