#pragma once

#include <string_view>

#include "mgba-plugin/machine/machine.h"
#include "target/target.h"

namespace procscope::mgba {

/// Runs the game from power-on in a machine of its own, to check its profile and to find what that
/// lacks. Emulation is deterministic, so the real run then misses nothing.
///
/// `start` is the memory that the real run begins with: a savestate may show APs that the first
/// seconds do not. Throws Error, with `name` in it, if the game has no engine.
Profile find_engine(std::string_view name, const Media& media, const Memory& start,
                    const TargetOptions& options);

}  // namespace procscope::mgba
