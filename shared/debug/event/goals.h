// Stopping in event scripts.
#pragma once

#include "debug/goals.h"

namespace procscope {

/// Throws Error unless the Target reports the instructions of event scripts.
void require_event_hooks(const Playback& game);

/// The beginning of any event instruction. The repeats of a waiting instruction do not count.
Goal any_event_instruction();

/// Whether `event` begins an instruction that `what` matches: by its address, by the symbol that is
/// there, or by its name, as in "REMU".
bool selects_event_instruction(const Selector& what, const Event& event, const Playback& game);

}  // namespace procscope
