#pragma once

#include "decode/profile.h"

namespace procscope {

/// `profile` with the addresses of create, end and run-tree that the game's own code bears out.
/// Hooks patch these three, so one that the code contradicts is looked for anew, or forgotten.
/// Opcodes whose codes are only inferred get those that the dictionaries give them.
Profile with_routines(const Memory& memory, Profile profile);

}  // namespace procscope
