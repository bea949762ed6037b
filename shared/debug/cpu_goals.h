// The goals of the moves by CPU instruction. A Thumb BL counts as one instruction.
#pragma once

#include "explain/stack.h"
#include "history/history.h"

namespace procscope {

/// A stop before a CPU instruction, with the proc whose turn it is.
Stop stop_before(StopKind kind, Position position, const Playback& game);

Goal any_cpu_instruction();
/// What a step from the current position steps over.
enum class StepOver : std::uint8_t { Nothing, InterruptsAndBios, AllCalls };
Goal next_cpu_instruction(const Playback& game, StepOver over);
/// The return to one of the stack's callers.
Goal return_to(const Call& caller);

}  // namespace procscope
