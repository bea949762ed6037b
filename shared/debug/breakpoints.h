#pragma once

#include <optional>
#include <vector>

#include "debug/run.h"

namespace procscope {

/// A stop at `event`, with the proc and the instruction that the game is at.
Stop stop_at(StopKind kind, const Event& event, const Run& run);

/// The user's breakpoints and watchpoints.
class Breakpoints {
 public:
  /// As they stand at this moment of `run`.
  std::vector<Breakpoint> all(const Run& run) const;
  /// Gives it a number and resolves its `what`. Hits count from `now`. Throws Error if `run`
  /// cannot report what it asks for.
  std::uint32_t add(Breakpoint breakpoint, const Run& run);
  /// Throws Error if there is no such number.
  void remove(std::uint64_t number);

  /// The events at which one may stop the game.
  Interest interest(const Run& run) const;

  /// The stop that `event` causes. A hit is counted once, however often it is replayed.
  std::optional<Stop> hit(const Event& event, const Finding* finding, const Run& run);
  /// The same for a search of the past, which counts nothing.
  std::optional<Stop> match(const Event& event, const Finding* finding, const Run& run) const;
  /// Forgets the hits of a future that the run has given up.
  void forget_after(Position position);

 private:
  struct Entry {
    Breakpoint breakpoint;
    Position set_at;
    /// Where each hit was counted, in order.
    std::vector<Position> hits;

    /// Whether a hit at `position` is one that `after` lets pass.
    bool skips(Position position) const;
  };

  std::vector<Entry> entries_;
  std::uint32_t last_number_ = 0;
};

/// Whether `what`, in `break exec` and `until`, means the instruction at `at` of this proc.
bool selects_instruction(const std::string& what, Address at, const Lifetime* lifetime,
                         const Guest& guest);
/// Throws Error if `what` is a routine that no script calls, and so can mean no instruction.
void require_instruction(const std::string& what, const Run& run);

}  // namespace procscope
