// What can go wrong in FE8's event scripts. Each function looks at an instruction that is about to
// run. It returns text to put after the instruction's name, or "" if it finds no mistake. All text
// is printable.
#pragma once

#include <string>

#include "engines/event/state.h"

namespace procscope {

/// Why a handler would return its error. Patches remove some errors, so this explains one that was
/// seen, and does not predict one.
std::string explain_error(const EventGuest& game, const EventScript& event,
                          const EventInstruction& instruction);

/// A jump that will be taken, to a label that the script lacks.
std::string missing_label(const EventGuest& game, const EventScript& event,
                          const EventInstruction& instruction);

/// The cursor is on something that is not an instruction.
std::string missing_end(const EventGuest& game, const EventScript& event,
                        const EventInstruction& instruction);

/// It goes past the slots, either end of the queue, or the call stack.
std::string overflow(const EventGuest& game, const EventScript& event,
                     const EventInstruction& instruction);

/// It has no handler, never ends, calls what cannot be called, or ends a battle event in a CALL.
std::string bad_instruction(const EventGuest& game, const EventScript& event,
                            const EventInstruction& instruction);

/// Whether a STAL's time is one that the engine never counts down.
bool never_counts_down(const EventInstruction& stall);

/// A guess at why a frame would never end with the cursor here, for a savestate. It has no full
/// stop.
std::string suspect_hang(const EventGuest& game, const EventScript& event,
                         const EventInstruction& instruction);

}  // namespace procscope
