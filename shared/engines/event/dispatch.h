// The events by which a Target reports event scripts.
#pragma once

#include "trace/event.h"

namespace procscope {

// EventKind is released API, and clients switch on it, so these two lie past its end. The Tracker
// ignores them, and only a Target that is asked for them sends them.

/// The event proc `proc` is about to carry out the instruction at `address`. `value` is 1 if it is
/// repeating its previous instruction, as a wait does each frame.
constexpr EventKind kEventScriptStep{28};
/// The handler of the instruction at `address` has returned `value` for `proc`.
constexpr EventKind kEventScriptResult{29};
static_assert(kEventKinds <= 28);

/// What a handler of FE8 returns.
namespace fe8 {
constexpr std::uint32_t kStepAndYield = 2, kPoll = 3, kFirstError = 6;
}

/// Whether `event` begins an instruction, and does not just repeat one.
constexpr bool begins_event_instruction(const Event& event) {
  return event.kind == kEventScriptStep && event.value == 0;
}

}  // namespace procscope
