#pragma once

#include <optional>
#include <span>

#include "explain/stack.h"

namespace procscope {

/// A finding with its place in the code. These are made after the emulator has returned, and are
/// no part of the Observation.
struct ExplainedFinding : Finding {
  /// For a finding in native code, the position just before the instruction at fault.
  Position position;
  /// The line to look at.
  std::optional<SourceLine> source;
  Stack stack;
  /// The index of the finding that this one follows from.
  std::optional<std::size_t> cause;
};

constexpr std::string_view kCrash = "crash", kHang = "hang", kStrayWrite = "stray-write",
                           kStackOverflow = "stack-overflow", kAssert = "assert",
                           kClobberedRegister = "clobbered-register";

/// The rules' kinds, and then those in native code.
std::span<const FindingKind> all_finding_kinds();
bool is_native(std::string_view kind);
/// Whether the game cannot continue after a finding of this kind.
bool is_fatal(std::string_view kind);

/// A finding in native code. The instruction at fault is at the top of `stack`.
ExplainedFinding native_finding(std::string_view kind, Position position, Stack stack,
                                std::string message);

}  // namespace procscope
