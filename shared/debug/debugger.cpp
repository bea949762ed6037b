#include "debug/debugger.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "guest/error.h"

namespace procscope {

namespace {

RunOptions with_everything(RunOptions options) {
  options.findings = options.costs = options.details = true;
  return options;
}

bool is_alive(const Tracker& tracker, LifetimeId id) {
  const Lifetime* lifetime = tracker.find(id);
  return lifetime != nullptr && lifetime->alive;
}

/// Where the Tracker cannot tell whose turn it is, the stop can.
void mark_running(View& view) {
  if (!view.stop || !view.stop->proc || !view.tracker.turns().empty()) return;
  for (Proc& proc : view.snapshot.procs) {
    if (proc.address != view.stop->proc) continue;
    proc.state = ProcState::Running;
    if (view.stop->at) proc.current = decode_instruction(view.guest(), view.stop->at);
  }
}

}  // namespace

Debugger::Debugger(std::unique_ptr<Target> target, RunOptions options, FileOpeners openers)
    : run_(std::move(target), with_everything(std::move(options))), openers_(std::move(openers)) {
  if (run_.keyframes() == nullptr && run_.capabilities().runs)
    album_.emplace(run_.options().history);
  if (run_.seen().tracker.alive_count() != 0 && run_.keyframes() == nullptr) run_.inspect();
  update_interest();
  stop_here(StopKind::Frame);
}

std::shared_ptr<const View> Debugger::view() {
  if (view_) return view_;
  if (searching()) return departure_;

  View view = run_.view();
  if (!move_) view.stop = stop_;
  if (album_) {
    view.oldest_frame = album_->oldest_frame();
    if (album_->open()) {
      album_->show(view);
      view.stop = album_->stop();
    }
  }
  mark_running(view);
  view.breakpoints = breakpoints_.all(run_);
  const Outputs& outputs = run_.outputs();
  if (outputs.has_log()) view.log_path = log_path_;
  if (outputs.has(Outputs::InputFile::Recording)) view.recording_path = recording_path_;
  if (outputs.has(Outputs::InputFile::Keys)) view.keys_path = keys_path_;
  view_ = std::make_shared<const View>(std::move(view));
  return view_;
}

void Debugger::step(std::uint64_t count) {
  if (album_ && album_->open()) {
    album_->turn(static_cast<std::int64_t>(count));
    view_.reset();
    return;
  }
  require_hooks();
  interrupt();
  begin(step_move(run_, count));
}

void Debugger::next(LifetimeId id) {
  const auto its_turn = [id](const Stop& stop, const Tracker& tracker) {
    return stop.id == id || !is_alive(tracker, id);
  };
  if (stay_in_album(its_turn)) return;
  require_hooks();
  interrupt();
  begin(next_move(run_, id));
}

void Debugger::finish(LifetimeId id) {
  const auto ended = [id](const Stop&, const Tracker& tracker) { return !is_alive(tracker, id); };
  if (stay_in_album(ended)) return;
  interrupt();
  begin(finish_move(run_, id));
}

void Debugger::until(std::string what) {
  require_instruction(what, run_);
  const auto there = [&](const Stop& stop, const Tracker& tracker) {
    return stop.at && selects_instruction(what, stop.at, tracker.find(stop.id), run_.guest());
  };
  if (stay_in_album(there)) return;
  require_hooks();
  interrupt();
  begin(until_move(run_, std::move(what)));
}

void Debugger::resume(std::optional<Frame> frames) {
  if (album_ && album_->open()) {
    const Frame end = frames ? album_->stop().position.frame + *frames : ~Frame{0};
    view_.reset();
    const auto wanted = [end](const Stop& stop, const Tracker&) {
      return stop.breakpoint != 0 || stop.position.frame >= end;
    };
    if (album_->turn_forward_to(wanted)) return;
    if (frames) frames = end - run_.position().frame;
  }
  interrupt();
  begin({.until_frame = frames ? std::optional(run_.position().frame + *frames) : std::nullopt});
}

void Debugger::begin(Move move) {
  if (!run_.capabilities().runs) {
    throw Error("A dump or a savestate of Dolphin's does not run. Attach to Dolphin for that.");
  }
  if (run_.closed()) throw Error("The game is gone: the emulator has stopped it, or has exited.");
  if (album_) album_->close();
  view_.reset();
  if (move.until_frame && *move.until_frame <= run_.position().frame) {
    return stop_here(StopKind::Frame);
  }
  move_ = std::move(move);
  update_interest();
}

void Debugger::advance() {
  try {
    if (move_) advance_move();
    if (seek_ && run_.approach(seek_->to)) std::exchange(seek_, std::nullopt)->on_arrival();
    if (!search_) return;
    if (auto found = search_->advance(run_)) stop(*std::move(found));
  } catch (const std::exception&) {
    stop_here(StopKind::Interrupt);
    throw;
  }
}

void Debugger::advance_move() {
  view_.reset();
  arriving_.reset();
  if (run_.begins_new_future()) breakpoints_.forget_after(run_.position());
  const RunResult result = run_.advance(
      [this](const Event& event, const Finding* finding) { return on_event(event, finding); });
  held_ = result != RunResult::Pending;

  if (arriving_) {
    stop(*std::exchange(arriving_, std::nullopt));
  } else if (result == RunResult::Closed) {
    stop_here(StopKind::Ended, "the emulator has stopped the game, or has exited");
  } else if (move_->until_frame && run_.position().frame >= *move_->until_frame) {
    stop_here(move_->goal ? StopKind::Timeout : StopKind::Frame);
  } else if (result == RunResult::FrameEnded && !move_->events.has(EventKind::Instruction)) {
    // While stepping only the stops are kept, so that each back undoes one step.
    keep_moment({.position = run_.position()});
  }
}

bool Debugger::on_event(const Event& event, const Finding* finding) {
  note_gap(event);
  const bool announced =
      event.kind == EventKind::Instruction && std::exchange(announced_, Address()) == event.proc;
  auto hit = move_->heeds_breakpoints ? breakpoints_.hit(event, finding, run_) : std::nullopt;
  if (announced) return arriving_.has_value();

  if (hit && (!arriving_ || arriving_->breakpoint == 0)) {
    arriving_ = std::move(hit);
  } else if (auto reached =
                 arriving_ || !move_->goal ? std::nullopt : move_->goal(event, finding)) {
    move_->until_frame = event.frame + kPatienceInFrames;
    if (--move_->count == 0) arriving_ = std::move(reached);
  }
  if (arriving_ && event.kind == EventKind::Start && !event.existing) announced_ = event.proc;
  return arriving_.has_value();
}

void Debugger::interrupt() {
  if (seek_ && run_.position() != stop_.position) {
    run_.seek(std::min(seek_->to, {run_.position().frame + 1, 0}));
    stop_here(StopKind::Interrupt);
  } else if (searching()) {
    run_.seek(stop_.position);
    stop_.kind = StopKind::Interrupt;
    stop_.breakpoint = 0;
    stop(stop_);
  }
  // A game that never ends its frame can still be held at an instruction.
  for (int tries = 0; move_ && !held_ && run_.capabilities().exact && tries < 3; ++tries) {
    move_ = step_move(run_, 1);
    move_->until_frame = run_.position().frame + 1;
    update_interest();
    advance();
    if (!move_ && stop_.breakpoint == 0 && !run_.closed()) stop_.kind = StopKind::Interrupt;
  }
  if (move_) stop_here(StopKind::Interrupt);
}

void Debugger::update_interest() {
  Interest interest = breakpoints_.interest(run_);
  // Holding the guest at each frame's end keeps views whole, and lets any frame be the last.
  interest.stops |= {EventKind::FrameEnd};
  if (move_) interest.stops |= move_->events;
  run_.set_interest(interest);
}

void Debugger::stop(Stop stop) {
  stop_ = std::move(stop);
  stop_.position = run_.position();
  if (!gap_note_.empty()) {
    stop_.detail += (stop_.detail.empty() ? "" : "; ") + std::exchange(gap_note_, {});
  }
  move_.reset();
  search_.reset();
  seek_.reset();
  departure_.reset();
  if (stop_.position == run_.frontier()) newest_stop_ = stop_;
  view_.reset();
  keep_moment(stop_);
}

void Debugger::stop_here(StopKind kind, std::string detail) {
  stop({.kind = kind, .detail = std::move(detail)});
}

void Debugger::keep_moment(const Stop& stop) {
  if (!album_) return;
  const bool repeated = !album_->empty() && !stop.proc && !album_->stop().proc &&
                        album_->stop().position == stop.position;
  if (repeated) return;
  std::size_t frozen = 0;
  for (const AddressRange& range : run_.guest().profile.engine_ranges()) frozen += range.size;
  album_->add(stop, run_.target().capture(), frozen, run_.seen().tracker);
}

std::uint32_t Debugger::add_breakpoint(Breakpoint breakpoint) {
  if (searching()) interrupt();
  const Breakpoints before = breakpoints_;
  const std::uint32_t number = breakpoints_.add(std::move(breakpoint), run_);
  try {
    update_interest();
  } catch (const Error&) {
    breakpoints_ = before;
    throw;
  }
  view_.reset();
  return number;
}

void Debugger::remove_breakpoint(std::uint64_t number) {
  breakpoints_.remove(number);
  update_interest();
  view_.reset();
}

void Debugger::guard(const std::filesystem::path& path, OutputKind kind) {
  guard_inputs(path, openers_.inputs);
  const auto now = view();
  for (const std::string& open : {now->log_path, now->recording_path, now->keys_path}) {
    if (!same_file(path, open)) continue;
    throw Error(path.string() +
                " is being written already. Turn that off first, or choose another name.");
  }
  guard_console_output(path, kind);
}

void Debugger::set_log(const std::filesystem::path& path, bool instructions) {
  if (instructions) require_hooks();
  if (!path.empty()) guard(path, OutputKind::Log);
  view_.reset();
  const LogHeader header{run_.guest().profile.id, run_.capabilities().exact};
  run_.start_log(path.empty() ? nullptr : openers_.log(path, header), instructions);
  log_path_ = path.string();
}

void Debugger::set_input_file(Outputs::InputFile which, const std::filesystem::path& path) {
  if (run_.keyframes() == nullptr) {
    throw Error("Only a cartridge in the embedded mGBA can be recorded.");
  }
  const bool keys = which == Outputs::InputFile::Keys;
  if (!path.empty()) guard(path, keys ? OutputKind::KeyFile : OutputKind::Recording);
  view_.reset();
  if (path.empty()) return run_.start_input_file(which, nullptr);
  run_.start_input_file(which,
                        keys ? openers_.keys(path) : openers_.recording(path, run_.origin()));
  (keys ? keys_path_ : recording_path_) = path.string();
}

}  // namespace procscope
