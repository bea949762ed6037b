#pragma once

#include "decode/guest.h"
#include "mgba-plugin/machine.h"

namespace procscope::mgba {

/// Finds the handler table and the engine's routines by what they do, and puts them into
/// `profile`, whose pool must be known. Routines that symbols have named are kept.
///
/// It steps the machine, which should be at power-on, one instruction at a time for at most
/// `frames`. A routine that the game does not call in that time stays as it was.
void explore(Machine& machine, Profile& profile, Frame frames);

}  // namespace procscope::mgba
