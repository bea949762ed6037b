#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "debug/run.h"

namespace procscope {

/// Says whether an event is one that a move is looking for, and what stop it makes.
using Goal = std::function<std::optional<Stop>(const Event& event, const Finding* finding)>;

/// A run forwards, until the `count`th event that `goal` takes, or until a frame.
struct Move {
  Goal goal;
  /// The kinds that `goal` may take.
  EventMask events;
  std::uint64_t count = 1;
  /// Stops at the start of this frame. With a goal that is a timeout, which each event that the
  /// goal takes puts off again.
  std::optional<Frame> until_frame;
  bool heeds_breakpoints = true;
};

/// How long a move waits for its goal.
constexpr Frame kPatienceInFrames = 600;

/// The goals keep a reference to `run`.
Move step_move(const Run& run, std::uint64_t count);
Move next_move(const Run& run, LifetimeId id);
Move finish_move(const Run& run, LifetimeId id);
Move until_move(const Run& run, std::string what);
/// To the start of a lifetime that is still to come.
Move start_move(const Run& run, LifetimeId id);

}  // namespace procscope
