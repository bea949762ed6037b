// The goal of each move.
#pragma once

#include <string>

#include "engines/proc/selector.h"
#include "history/history.h"

namespace procscope {

/// A stop at `event`, with the proc and the instruction that the game is at.
Stop stop_at(StopKind kind, const Event& event, const Playback& game);

/// Throws Error if `what` is a routine that no script calls, so that no instruction can match it.
void require_instruction(const Selector& what, const Playback& game);

Goal any_instruction();
Goal instruction_of(Selector what, const Playback& game);
/// This proc's next instruction, or its end.
Goal next_of(LifetimeId id);
/// `goal`, without its stops at the repeats of a waiting instruction.
Goal without_repeated_waits(Goal goal, const Playback& game);
Goal start_of(LifetimeId id);
Goal end_of(LifetimeId id);

}  // namespace procscope
