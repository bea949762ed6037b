// The Debugger's moves in time: by replay where the Target has states, else in the album.

#include <fmt/core.h>

#include <algorithm>

#include "debug/debugger.h"
#include "guest/error.h"

namespace procscope {

bool Debugger::prepare_to_travel() {
  if (run_.keyframes() == nullptr && !album_) {
    throw Error("A single snapshot has no past. A cartridge and a running Dolphin have.");
  }
  interrupt();
  if (!album_) departure_ = view();
  view_.reset();
  announced_ = {};
  return !album_;
}

void Debugger::begin_search(Goal goal, std::uint64_t count, Position before, Position earliest) {
  search_.emplace(std::move(goal), count, before, std::max(earliest, run_.beginning()));
}

void Debugger::begin_seek(Position position, std::function<void()> on_arrival) {
  if (!on_arrival) on_arrival = [this] { stop_here(StopKind::Frame); };
  seek_ = {position, std::move(on_arrival)};
}

bool Debugger::stay_in_album(const Album::Wanted& wanted) {
  if (!album_ || !album_->open()) return false;
  view_.reset();
  if (album_->turn_forward_to(wanted)) return true;
  album_->close();
  stop_.detail = "that is not among the kept moments; this is the present";
  return true;
}

void Debugger::back(std::uint64_t count) {
  if (!prepare_to_travel()) return album_->turn(-static_cast<std::int64_t>(count));
  begin_search(step_move(run_, 1).goal, count, run_.position(), {});
}

void Debugger::back_frames(Frame count) {
  if (!prepare_to_travel()) return album_->turn_back_frames(count);
  // From inside a frame, its own start is one frame back.
  const Frame from = stop_.position.frame + (stop_.position.tick != 0 ? 1 : 0);
  go_to_frame(from - std::min(from, count));
}

void Debugger::back_to_breakpoint() {
  if (!prepare_to_travel()) {
    const auto at_breakpoint = [](const Stop& stop, const Tracker&) {
      return stop.breakpoint != 0;
    };
    if (!album_->turn_back_to(at_breakpoint)) album_->turn_to(0);
    return;
  }
  const Goal goal = [this](const Event& event, const Finding* finding) {
    auto stop = breakpoints_.match(event, finding, run_);
    if (stop || finding == nullptr) return stop;
    for (const std::size_t index : run_.seen().findings.touched()) {
      const Finding& found = run_.seen().findings.all()[index];
      if (stop || found.count != 1) continue;
      stop = stop_at(StopKind::Breakpoint, event, run_);
      stop->detail = fmt::format("{}: {}", found.kind, found.message);
    }
    return stop;
  };
  begin_search(goal, 1, run_.position(), {});
}

void Debugger::go_to_frame(Frame frame) {
  const bool replays = prepare_to_travel();
  // With new input, all that lies ahead is new too.
  const bool branches = run_.input().has_new_input();
  if (frame > (branches ? run_.position() : run_.frontier()).frame) {
    const auto run_on = [this, frame] {
      begin({.until_frame = frame, .heeds_breakpoints = false});
    };
    if (!replays || branches || run_.position() == run_.frontier()) return run_on();
    begin_seek(run_.frontier(), run_on);
  } else if (replays) {
    begin_seek({frame, 0});
  } else {
    album_->turn_to(frame);
  }
}

void Debugger::go_to_present() {
  if (!prepare_to_travel()) return album_->close();
  if (run_.position() == run_.frontier()) return;
  begin_seek(run_.frontier(), [this] {
    if (newest_stop_.position == run_.position()) return stop(newest_stop_);
    stop_here(StopKind::Frame);
  });
}

void Debugger::go_to_lifetime(LifetimeId id, bool end, Frame frame) {
  if (!prepare_to_travel()) return album_->turn_to(end ? frame : frame + 1);
  begin_seek({frame, 0}, [this, id, end] {
    if (!end && run_.seen().tracker.last_id() >= id) return stop_here(StopKind::Frame);
    Move move = end ? finish_move(run_, id) : start_move(run_, id);
    move.until_frame = run_.position().frame + 1;
    move.heeds_breakpoints = false;
    begin(std::move(move));
  });
}

void Debugger::go_to_finding(const Finding& finding) {
  const Frame frame = finding.frame.value_or(0);
  if (!prepare_to_travel()) return album_->turn_to(frame);
  // What is found at an instruction is found before it is carried out, so that one counts too.
  begin_search(step_move(run_, 1).goal, 1, {frame, finding.clock + 2}, {frame, 0});
}

}  // namespace procscope
