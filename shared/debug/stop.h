#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "decode/guest.h"

namespace procscope {

/// A moment of the run. Replaying to the same position gives the same machine.
struct Position {
  Frame frame = 0;
  /// One more than the clock of the last event; 0 at the start of the frame.
  std::uint64_t tick = 0;

  // NOLINTNEXTLINE(modernize-use-nullptr): as for Address.
  auto operator<=>(const Position&) const = default;
};

enum class StopKind : std::uint8_t { Step, Breakpoint, Watch, Frame, Ended, Timeout, Interrupt };
std::string_view to_string(StopKind kind);

/// Where the game stands, and why.
struct Stop {
  StopKind kind = StopKind::Frame;
  Position position;
  /// The proc whose turn it is, and the instruction that it is about to carry out or is in.
  /// Null between procs.
  Address proc, at;
  LifetimeId id = 0;
  /// The number of the breakpoint or watchpoint, or 0.
  std::uint32_t breakpoint = 0;
  /// What happened, where the kind does not say it all. Printable.
  std::string detail;
};

}  // namespace procscope
