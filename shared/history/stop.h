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

/// Where the game has stopped, and why.
struct Stop {
  StopKind kind = StopKind::Frame;
  Position position;
  /// The proc whose turn it is, and the instruction that it is about to carry out or is in.
  /// Null between procs.
  Address proc, at;
  LifetimeId id = 0;
  /// The number of the breakpoint or watchpoint, or 0.
  std::uint32_t breakpoint = 0;
  /// What happened, if `kind` alone does not explain it. Printable.
  std::string detail;
  /// The native instruction that the stop is about, if that is not the CPU's next one: the store
  /// that a watchpoint saw, or the instruction that caused a finding.
  Address code;
  /// The instruction of an event script that is about to be carried out, or is under way; or null.
  Address event_at;
};

}  // namespace procscope
