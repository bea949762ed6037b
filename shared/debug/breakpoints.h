#pragma once

#include <optional>
#include <vector>

#include "cpu/where.h"
#include "debug/breakpoint.h"
#include "debug/goals.h"
#include "explain/explained_finding.h"

namespace procscope {

/// The user's breakpoints and watchpoints.
class Breakpoints {
 public:
  /// The breakpoints, with `hits` and `ended` filled in for this moment of `game`.
  std::vector<Breakpoint> all(const Playback& game) const;
  /// Adds the breakpoint, resolves its `what`, and returns its new number. Hits count from now.
  /// Throws Error if `game` cannot report the events that it needs.
  std::uint32_t add(Breakpoint breakpoint, const Playback& game);
  /// These two throw Error if there is no such number.
  void remove(std::uint64_t number);
  void enable(std::uint64_t number, bool enabled);

  /// The events at which a breakpoint may stop the game.
  Interest interest(const Playback& game) const;
  /// The CPU instructions at which a breakpoint may stop the game.
  std::vector<Address> code() const;

  /// The stop that `event` causes. A hit is counted once, however often it is replayed.
  std::optional<Stop> hit(const Event& event, const Run& run);
  std::optional<Stop> hit(Position position, const Registers& registers, const Run& run);
  /// For a finding in native code, which is known only once the frame is over.
  std::optional<Stop> hit(const ExplainedFinding& finding, const Run& run);
  /// A goal for searching the past: any breakpoint, or a new finding. It counts no hits.
  Goal as_goal(const Playback& game) const;
  /// Forgets the hits after `position`. Call this when the run discards its recorded future.
  void forget_after(Position position);

 private:
  struct Entry {
    Breakpoint breakpoint;
    Selector selector;
    Position set_at;
    /// Where each hit was counted, in order.
    std::vector<Position> hits;
    std::optional<Condition> condition;

    bool applies(const Registers& registers, const Playback& game) const;
    /// Counts a hit unless it is being replayed. Returns whether to stop at it.
    bool count(Position position, const Run& run);
    bool applies(const Event& event, const Playback& game) const;
    /// Whether `after` skips a hit at `position`.
    bool skips(Position position) const;
  };

  std::vector<Entry>::iterator find(std::uint64_t number);

  std::vector<Entry> entries_;
  std::uint32_t last_number_ = 0;
};

}  // namespace procscope
