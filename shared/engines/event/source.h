#pragma once

#include <string>

#include "engines/event/instruction.h"

namespace procscope {

/// Event Assembler source for the script at `start`, which assembles to the same bytes at the same
/// place. An instruction that no name spells exactly is written as numbers, with a comment.
/// Throws Error if `start` is not in memory, or is not where a script can begin.
std::string event_source(const EventGuest& game, Address start);

}  // namespace procscope
