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
  /// As they stand at this moment of `game`.
  std::vector<Breakpoint> all(const Playback& game) const;
  /// Gives it a number and resolves its `what`. Hits count from now. Throws Error if `game` cannot
  /// report what it asks for.
  std::uint32_t add(Breakpoint breakpoint, const Playback& game);
  /// These two throw Error if there is no such number.
  void remove(std::uint64_t number);
  void enable(std::uint64_t number, bool enabled);

  /// The events at which one may stop the game.
  Interest interest(const Playback& game) const;
  /// The CPU instructions at which one may.
  std::vector<Address> code() const;

  /// The stop that `event` causes. A hit is counted once, however often it is replayed.
  std::optional<Stop> hit(const Event& event, const Run& run);
  std::optional<Stop> hit(Position position, const Registers& registers, const Run& run);
  /// For a finding in native code, which is known only once the frame is over.
  std::optional<Stop> hit(const ExplainedFinding& finding, const Run& run);
  /// For a search of the past, which counts nothing: any of them, or a new finding.
  Goal as_goal(const Playback& game) const;
  /// Forgets the hits of a future that the run has given up.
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
    /// Whether a hit at `position` is one that `after` lets pass.
    bool skips(Position position) const;
  };

  std::vector<Entry>::iterator find(std::uint64_t number);

  std::vector<Entry> entries_;
  std::uint32_t last_number_ = 0;
};

}  // namespace procscope
