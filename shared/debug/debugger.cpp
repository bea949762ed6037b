// The Debugger's moves forwards. Those in the past are in debugger_travel.cpp.

#include "debug/debugger.h"

#include <fmt/core.h>

#include <utility>

namespace procscope {

namespace {

/// How many frames a move runs without reaching its goal before it times out.
constexpr Frame kPatienceInFrames = 600;

RunOptions with_every_analysis(RunOptions options) {
  options.analyses = {.findings = true, .costs = true, .details = true};
  return options;
}

}  // namespace

Debugger::Debugger(std::unique_ptr<Target> target, RunOptions options,
                   std::vector<std::filesystem::path> inputs)
    : run_(std::move(target), with_every_analysis(std::move(options))),
      diagnosis_(run_),
      files_(run_, std::move(inputs)),
      history_(history_of(run_)) {
  if (run_.seen().tracker.alive_count() != 0 && run_.keyframes() == nullptr) run_.inspect();
  diagnosis_.update();
  update_interest();
  stop_here(StopKind::Frame);
}

std::shared_ptr<const View> Debugger::view() {
  if (view_) return view_;
  View view = view_of(run_, move_ ? std::nullopt : std::optional(stop_),
                      history_ ? history_->kept() : nullptr);
  if (history_) view.oldest_frame = history_->oldest_frame();
  view.findings = diagnosis_.findings();
  view.breakpoints = breakpoints_.all(run_);
  view.outputs = files_.paths();
  view_ = std::make_shared<const View>(std::move(view));
  return view_;
}

std::filesystem::path Debugger::add_name(const Symbol& symbol) {
  const auto known = run_.options().symbols->all();
  if (!names_) names_ = NameBook({}, {known.rbegin(), known.rend()});
  run_.set_symbols(names_->add(symbol, files_));
  view_.reset();
  return names_->path();
}

OutputFiles& Debugger::files() {
  view_.reset();
  return files_;
}

void Debugger::step(std::uint64_t count) {
  if (!history_ || history_->kept() == nullptr) require_hooks();
  pursue(any_instruction(), count);
}

void Debugger::next(LifetimeId id) {
  require_hooks();
  pursue(next_of(id));
}

void Debugger::step_past_waits(std::optional<LifetimeId> id) {
  require_hooks();
  pursue(without_repeated_waits(id ? next_of(*id) : any_instruction(), run_));
}

void Debugger::finish(LifetimeId id) { pursue(end_of(id)); }

void Debugger::until(const std::string& what) {
  require_hooks();
  Selector selector(what, run_.guest());
  require_instruction(selector, run_);
  pursue(instruction_of(std::move(selector), run_));
}

void Debugger::resume(std::optional<Frame> frames) {
  interrupt();
  run_on({.until_frame = frames ? std::optional(stop_.position.frame + *frames) : std::nullopt});
}

void Debugger::run_frames(Frame count) {
  interrupt();
  run_on({.until_frame = stop_.position.frame + count, .heeds_crashes = false});
}

void Debugger::pursue(Goal goal, std::uint64_t count) {
  interrupt();
  if (!history_ || history_->kept() == nullptr) {
    return begin({std::move(goal), count, run_.position().frame + kPatienceInFrames});
  }
  // The live game cannot be rewound, so a move from a kept moment stops at the present and does not
  // run the game.
  travel([&](History& history) {
    if (auto found = history.ahead_to(goal, count)) return *std::move(found);
    Stop present = history.go_to_present();
    present.detail = "that is not among the kept moments; this is the present";
    return present;
  });
}

void Debugger::run_on(Move move) {
  if (history_ && history_->kept() != nullptr) {
    const Goal goal{.at_moment = [&](const KeptMoment& moment) {
      return (move.heeds_breakpoints && moment.stop.breakpoint != 0) ||
             (move.until_frame && moment.stop.position.frame >= *move.until_frame);
    }};
    const auto found = history_->ahead_to(goal, 1);
    travel([&](History& history) { return found ? *found : history.go_to_present(); });
    if (found) return;
  }
  begin(std::move(move));
}

void Debugger::begin(Move move) {
  if (!run_.capabilities().runs) {
    throw Error("A dump or a savestate of Dolphin's does not run. Attach to Dolphin for that.");
  }
  if (run_.closed()) throw Error("The game is gone: the emulator has stopped it, or has exited.");
  if (move.until_frame && *move.until_frame <= run_.position().frame) {
    return stop_here(StopKind::Frame);
  }
  view_.reset();
  move_ = std::move(move);
  update_interest();
}

void Debugger::advance() {
  if (!move_) return;
  view_.reset();
  arriving_.reset();
  if (run_.begins_new_future()) forget_future();
  RunResult result{};
  try {
    result = run_.advance([this](const Event& event) { return on_event(event); });
    note_findings();
  } catch (const Interrupted&) {
    return stop_here(StopKind::Interrupt);
  } catch (const std::exception&) {
    stop_here(StopKind::Interrupt);
    throw;
  }
  held_ = result != RunResult::Pending;

  if (arriving_) {
    stop(*std::exchange(arriving_, std::nullopt));
  } else if (result == RunResult::Closed) {
    stop_here(StopKind::Ended, "the emulator has stopped the game, or has exited");
  } else if (move_->until_frame && run_.position().frame >= *move_->until_frame) {
    stop_here(move_->goal.empty() ? StopKind::Frame : StopKind::Timeout);
  } else if (result == RunResult::FrameEnded &&
             !move_->goal.interest.stops.has(EventKind::Instruction)) {
    // While stepping, only the stops are remembered, so that each `back` undoes one step.
    history_->remember({.position = run_.position()});
  }
}

void Debugger::forget_future() {
  breakpoints_.forget_after(run_.position());
  diagnosis_.forget_after(run_.position());
}

void Debugger::note_findings() {
  for (const ExplainedFinding& finding : diagnosis_.update()) {
    auto stop = move_->heeds_breakpoints ? breakpoints_.hit(finding, run_) : std::nullopt;
    if (!stop && move_->heeds_crashes && is_fatal(finding.kind)) stop = {.kind = StopKind::Crash};
    if (!stop || arriving_) continue;
    stop->detail = fmt::format("{}: {}", finding.kind, finding.message);
    stop->code = finding.caller;
    arriving_ = std::move(stop);
  }
}

void Debugger::count_towards_goal(Stop reached) {
  move_->until_frame = reached.position.frame + kPatienceInFrames;
  if (--move_->count == 0) arriving_ = std::move(reached);
}

bool Debugger::on_event(const Event& event) {
  note_gap(event);
  const bool announced =
      event.kind == EventKind::Instruction && std::exchange(announced_, Address()) == event.proc;
  auto hit = move_->heeds_breakpoints ? breakpoints_.hit(event, run_) : std::nullopt;
  if (announced) return arriving_.has_value();

  const auto& wanted = move_->goal.at_event;
  if (hit && (!arriving_ || arriving_->breakpoint == 0)) {
    arriving_ = std::move(hit);
  } else if (auto reached = arriving_ || !wanted ? std::nullopt : wanted(event, run_)) {
    count_towards_goal(*std::move(reached));
  }
  if (arriving_ && event.kind == EventKind::Start && !event.existing) announced_ = event.proc;
  return arriving_.has_value();
}

void Debugger::interrupt() {
  // A game that never ends its frame can still be held at an instruction.
  for (int tries = 0; move_ && !held_ && run_.capabilities().exact && tries < 3; ++tries) {
    move_ = {.goal = any_instruction(), .until_frame = run_.position().frame + 1};
    update_interest();
    advance();
    if (!move_ && stop_.breakpoint == 0 && !run_.closed()) stop_.kind = StopKind::Interrupt;
  }
  if (move_) stop_here(StopKind::Interrupt);
}

void Debugger::update_interest() {
  Interest interest = breakpoints_.interest(run_);
  // Holding the guest at each frame's end keeps views consistent, and lets a move stop at any
  // frame.
  interest.stops |= {EventKind::FrameEnd};
  if (move_) interest.stops |= move_->goal.interest.stops;
  run_.set_interest(interest);

  Cpu* cpu = run_.target().cpu();
  if (cpu == nullptr) return;
  CpuProbes probes = move_ ? move_->goal.cpu : CpuProbes();
  for (const Address address : breakpoints_.code()) probes.instructions.push_back(address);
  cpu->listen(this, probes);
}

void Debugger::stop(Stop stop) {
  stop_ = std::move(stop);
  stop_.position = run_.position();
  if (!gap_note_.empty()) {
    stop_.detail += (stop_.detail.empty() ? "" : "; ") + std::exchange(gap_note_, {});
  }
  move_.reset();
  view_.reset();
  if (history_) history_->remember(stop_);
}

void Debugger::stop_here(StopKind kind, std::string detail) {
  stop({.kind = kind, .detail = std::move(detail)});
}

std::uint32_t Debugger::add_breakpoint(Breakpoint breakpoint) {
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

void Debugger::enable_breakpoint(std::uint64_t number, bool enabled) {
  const Breakpoints before = breakpoints_;
  breakpoints_.enable(number, enabled);
  try {
    update_interest();
  } catch (const Error&) {
    breakpoints_ = before;
    throw;
  }
  view_.reset();
}

void Debugger::remove_breakpoint(std::uint64_t number) {
  breakpoints_.remove(number);
  update_interest();
  view_.reset();
}

}  // namespace procscope
