#include "history/history.h"

#include <algorithm>
#include <deque>

#include "history/kept_history.h"

namespace procscope {

namespace {

constexpr std::uint64_t kInstructionsInAFrame = 50000;

/// Keeps the last few stops that a goal wants, between two positions.
class StopCollector : public CpuListener {
 public:
  StopCollector(const Goal& goal, const Playback& machine, std::uint64_t count, Position first,
                Position last)
      : goal_(goal), machine_(machine), count_(count), first_(first), last_(last) {}

  bool on_event(const Event& event) {
    if (goal_.at_event && is_inside(machine_.position())) keep(goal_.at_event(event, machine_));
    return false;
  }
  bool before_instruction(Position position, const Registers& registers) override {
    if (is_inside(position)) keep(goal_.at_instruction(position, registers, machine_));
    return false;
  }

  std::deque<Stop> found;

 private:
  bool is_inside(Position position) const { return position >= first_ && position <= last_; }
  void keep(std::optional<Stop> stop) {
    if (!stop || (!found.empty() && found.back().position == stop->position)) return;
    found.push_back(*std::move(stop));
    if (found.size() > count_) found.pop_front();
  }

  const Goal& goal_;
  const Playback& machine_;
  std::uint64_t count_;
  Position first_, last_;
};

/// The game cannot run backwards. So a search replays the stretches between keyframes on the
/// scratch machine, the latest first, and only then is the game itself sent to what was found.
class ReplayedHistory final : public History {
 public:
  explicit ReplayedHistory(Run& run) : run_(run) {}

  void remember(const Stop& stop) override {
    if (stop.position == run_.frontier()) newest_ = stop;
  }
  Frame oldest_frame() const override { return 0; }

  Stop go_to_frame(Frame frame) override { return go_to({.position = Position::start_of(frame)}); }
  Stop go_to_present() override {
    return go_to(newest_.position == run_.frontier() ? newest_ : Stop{.position = run_.frontier()});
  }
  Stop back_frames(Frame count) override {
    const Frame from = run_.position().next_frame();
    return go_to_frame(from - std::min(from, count));
  }
  Stop back_to(const Goal& goal, std::uint64_t count) override {
    return go_to(search(goal, count, run_.beginning(), run_.position().previous())
                     .value_or(Stop{.detail = "this is where the run began"}));
  }
  Stop go_between(const Goal& goal, Position first, Position last) override {
    return go_to(search(goal, 1, std::max(first, run_.beginning()), std::min(last, run_.frontier()))
                     .value_or(Stop{.position = first}));
  }

 private:
  Stop go_to(Stop stop) {
    run_.seek(stop.position);
    stop.position = run_.position();
    return stop;
  }

  /// The `count`th wanted stop, counting back from `last` to `first`.
  std::optional<Stop> search(const Goal& goal, std::uint64_t count, Position first, Position last) {
    while (last > first) {
      // Stepping is slow, and its goal is usually near, so search one frame at a time.
      const Frame frame = last.previous().frame;
      const Position start =
          Position::start_of(goal.cpu.every_instruction && count < kInstructionsInAFrame
                                 ? frame
                                 : run_.keyframes()->at_or_before(frame));
      Scratch& scratch = run_.scratch();
      StopCollector stops(goal, scratch, count, first, last);
      scratch.go_to(start, goal.at_event ? run_.options().analyses : Analyses{.details = true});
      // A listener is called for the instruction at `last` only if the machine goes past it.
      const Position end = last.starts_frame() ? last : Position::after(last.frame, last.clock);
      scratch.run_to(end, {goal.interest, [&](const Event& event) { return stops.on_event(event); },
                           goal.at_instruction ? &stops : nullptr, goal.cpu});
      if (stops.found.size() == count) return stops.found.front();
      count -= stops.found.size();
      last = start;
    }
    return std::nullopt;
  }

  Run& run_;
  Stop newest_;
};

}  // namespace

std::unique_ptr<History> history_of(Run& run) {
  if (run.keyframes() != nullptr) return std::make_unique<ReplayedHistory>(run);
  return run.capabilities().runs ? kept_history(run) : nullptr;
}

}  // namespace procscope
