#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/position.h"

namespace procscope {

enum class StopKind : std::uint8_t {
  Step,
  Breakpoint,
  Watch,
  Frame,
  Ended,
  Timeout,
  Interrupt,
  Crash
};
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
  /// The native instruction that it is about, where that is not the CPU's next: the store that a
  /// watch saw, or the one that is guilty of a finding.
  Address code;
  /// The instruction of an event script that is about to be carried out, or is under way; or null.
  Address event_at;
};

}  // namespace procscope
