#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "history/run.h"
#include "history/stop.h"

namespace procscope {

/// One moment of a game that cannot be rewound: its engine's memory, and its lifetimes.
struct KeptMoment {
  Stop stop;
  Memory memory;
  Tracker tracker;
};

/// What a move or a search is looking for.
struct Goal {
  /// The events that `at_event` has to see.
  Interest interest;
  /// The stop for an event of `game`, if the goal wants to stop at that event.
  std::function<std::optional<Stop>(const Event& event, const Playback& game)> at_event;
  /// Whether the goal wants to stop at a kept moment. If it is empty, every moment matches.
  std::function<bool(const KeptMoment& moment)> at_moment;
  /// Like `interest` and `at_event`, for CPU instructions.
  CpuProbes cpu;
  std::function<std::optional<Stop>(Position, const Registers&, const Playback& game)>
      at_instruction;

  bool empty() const { return !at_event && !at_instruction; }
};

/// The past of a game. A cartridge is rewound by replay. Dolphin cannot be rewound, so it waits
/// while the user looks at moments that were kept.
///
/// Each move returns the stop that it arrives at, and goes as far as it can if it cannot go all the
/// way. It may throw Interrupted.
class History {
 public:
  virtual ~History() = default;

  /// Call this at each stop of the running game, and at the frames' ends between stops.
  virtual void remember(const Stop& stop) = 0;
  virtual Frame oldest_frame() const = 0;
  /// The kept moment that is being shown, or null if the Run's own position is shown.
  virtual const KeptMoment* kept() const { return nullptr; }

  virtual Stop go_to_frame(Frame frame) = 0;
  /// To the newest stop, which may be inside a frame.
  virtual Stop go_to_present() = 0;
  /// From inside a frame, going to the start of that frame counts as one frame back.
  virtual Stop back_frames(Frame count) = 0;
  /// To the `count`th wanted stop before this one.
  virtual Stop back_to(const Goal& goal, std::uint64_t count) = 0;
  /// To a wanted stop that is known to lie from `first` to `last`.
  virtual Stop go_between(const Goal& goal, Position first, Position last) = 0;
  /// From a kept moment to the `count`th wanted one after it. If there is none, it does not move.
  virtual std::optional<Stop> ahead_to(const Goal& /*goal*/, std::uint64_t /*count*/) { return {}; }
};

/// Null for a Target that does not run. `run` must outlive it.
std::unique_ptr<History> history_of(Run& run);

}  // namespace procscope
