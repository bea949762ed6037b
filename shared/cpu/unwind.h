// Guesses from the stack in memory about calls that were not observed.
#pragma once

#include <vector>

#include "cpu/call_stack.h"

namespace procscope {

/// Whether a frame's return address is still in LR, or where its routine would have pushed it.
bool is_still_under_way(const Memory& memory, const CallFrame& frame, const Registers& now);

/// The calls inside `outer`, or all calls if it is null, innermost first. Each is a word on the
/// stack that points just after a call which could have led to the previous frame. Stale words stay
/// on a stack, so these are guesses.
std::vector<CallFrame> guess_frames(const Program& program, const Registers& now,
                                    const CallFrame* outer);

}  // namespace procscope
