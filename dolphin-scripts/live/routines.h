#pragma once

#include "decode/profile.h"

namespace procscope {

/// `profile`, with the addresses of create, end and run-tree checked against the game's own code.
/// Hooks patch these three routines, so an address that the code contradicts is searched for again,
/// or set to unknown. Opcodes whose numbers were only inferred are matched to the game's
/// dictionaries.
Profile with_routines(const Memory& memory, Profile profile);

/// The routine that starts a blocking child, which does so by calling create. Null if the handler
/// of that instruction calls no such routine.
Address find_start_blocking(const Memory& memory, const Profile& profile);

}  // namespace procscope
