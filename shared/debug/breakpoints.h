#pragma once

#include <map>
#include <optional>
#include <vector>

#include "debug/run.h"

namespace procscope {

/// A stop at `event`, with the proc and the instruction that the game is at.
Stop stop_at(StopKind kind, const Event& event, const Run& run);

/// The user's breakpoints and watchpoints.
class Breakpoints {
 public:
  const std::vector<Breakpoint>& all() const { return all_; }
  /// Gives it a number and resolves its `what`. Hits count from `now`. Throws Error if `run`
  /// cannot report what it asks for.
  std::uint32_t add(Breakpoint breakpoint, const Run& run);
  /// Throws Error if there is no such number.
  void remove(std::uint64_t number);

  /// The events at which one may stop the game.
  Interest interest(const Run& run) const;

  /// The stop that `event` causes. A hit is counted once, however often it is replayed.
  std::optional<Stop> hit(const Event& event, const Finding* finding, const Run& run);
  /// The same for a search of the past, which counts and skips nothing.
  std::optional<Stop> match(const Event& event, const Finding* finding, const Run& run) const;

 private:
  std::vector<Breakpoint> all_;
  /// By number, the position up to which hits have been counted.
  std::map<std::uint32_t, Position> counted_;
  std::uint32_t last_number_ = 0;
};

/// Whether the Instruction `event` is one that `what` means in `break exec` and `until`.
bool selects_instruction(const std::string& what, const Event& event, const Run& run);

}  // namespace procscope
