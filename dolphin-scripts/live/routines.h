#pragma once

#include "decode/profile.h"

namespace procscope {

/// `profile` with the addresses of create, end and run-tree that the game's own code bears out.
/// Hooks patch these three, so one that the code contradicts is looked for anew, or forgotten.
/// Opcodes whose codes are only inferred get those that the dictionaries give them.
Profile with_routines(const Memory& memory, Profile profile);

/// The routine that starts a blocking child, which does so by calling create. Null if the handler
/// of that instruction calls no such routine.
Address find_start_blocking(const Memory& memory, const Profile& profile);

}  // namespace procscope
