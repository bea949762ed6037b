#pragma once

#include <string>

#include "target/target.h"

namespace procscope {

/// The profile that matches `memory`. The user's profile or the game's is tried first, with the
/// addresses from the symbols. If it does not match, memory is searched for the engine. `source`
/// names the memory in messages. Throws DolphinNotReady if no engine is found.
Profile find_engine(const Memory& memory, const TargetOptions& options, const std::string& source);

/// `live`, with the engine's variables copied at a moment when the game was not changing them. If a
/// few tries find no such moment, the last copy is returned.
Memory settled_copy(const Memory& live, const Profile& profile);

}  // namespace procscope
