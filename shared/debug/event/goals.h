// Stopping in event scripts.
#pragma once

#include "debug/goals.h"

namespace procscope {

/// Throws Error unless the Target reports the instructions of event scripts.
void require_event_hooks(const Playback& game);

/// The beginning of any instruction. One that is only waiting again does not count.
Goal any_event_instruction();

/// Whether `event` begins an instruction that `what` means: by its address, by the symbol that is
/// there, or by its name, as in "REMU".
bool selects_event_instruction(const Selector& what, const Event& event, const Playback& game);

}  // namespace procscope
