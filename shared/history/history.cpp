#include "history/history.h"

#include <algorithm>
#include <deque>

#include "history/kept_history.h"

namespace procscope {

namespace {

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
      const Position start =
          Position::start_of(run_.keyframes()->at_or_before(last.previous().frame));
      std::deque<Stop> found;
      Scratch& scratch = run_.scratch();
      const auto consider = [&](const Event& event) {
        if (scratch.position() < first || scratch.position() > last) return false;
        auto stop = goal.at_event(event, scratch);
        if (!stop || (!found.empty() && found.back().position == stop->position)) return false;
        found.push_back(*std::move(stop));
        if (found.size() > count) found.pop_front();
        return false;
      };
      scratch.go_to(start, run_.options().analyses);
      scratch.run_to(last, {goal.interest, consider});
      if (found.size() == count) return found.front();
      count -= found.size();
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
