#pragma once

#include <cstdint>
#include <optional>

#include "debug/move.h"

namespace procscope {

/// A move backwards. The game cannot run that way, so this replays the stretches between
/// keyframes, the latest first, until it has seen enough of the events that it looks for.
class Search {
 public:
  /// For the `count`th event that `goal` takes before `before`, and not before `earliest`.
  Search(Goal goal, std::uint64_t count, Position before, Position earliest)
      : goal_(std::move(goal)), count_(count), before_(before), earliest_(earliest) {}

  /// Looks through one stretch. Once it is done, leaves `run` at the stop that it returns.
  std::optional<Stop> advance(Run& run);

 private:
  Goal goal_;
  std::uint64_t count_;
  Position before_, earliest_;
  bool surveyed_ = false;
};

}  // namespace procscope
