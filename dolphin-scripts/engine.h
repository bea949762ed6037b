#pragma once

#include <string>

#include "target/target.h"

namespace procscope {

/// The profile that `memory` confirms: the user's or the game's, moved by symbols, or else
/// discovered. `source` names the memory in messages. Throws DolphinNotReady if there is none.
Profile find_engine(const Memory& memory, const TargetOptions& options, const std::string& source);

/// `live` with the engine's variables frozen at a moment when the game left them alone, or as near
/// to one as a few tries come.
Memory settled_copy(const Memory& live, const Profile& profile);

}  // namespace procscope
