#pragma once

#include <string_view>

#include "mgba-plugin/machine/machine.h"
#include "target/target.h"

namespace procscope::mgba {

/// Runs the game from power-on in a separate machine, to check its profile and to find the
/// addresses that the profile lacks. Emulation is deterministic, so the real run then misses
/// nothing.
///
/// `start` is the memory that the real run begins with: a savestate may show APs that the first
/// seconds do not. Throws Error, with `name` in it, if the game has no engine.
Profile find_engine(std::string_view name, const Media& media, const Memory& start,
                    const TargetOptions& options);

}  // namespace procscope::mgba
