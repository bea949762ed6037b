#pragma once

#include <string>
#include <vector>

#include "mgba-plugin/discovery/explorer.h"

namespace procscope::mgba {

/// Settles the address of each of the engine's routines in `profile`, where symbols have had their
/// say. `plain` is the game's profile without them.
///
/// An address that the game bore out comes first, and then one that was found. Failing both, one is
/// kept only if something in the ROM calls it. Returns a sentence for each that is doubtful.
std::vector<std::string> choose_routines(Profile& profile, const Profile& plain,
                                         const Sightings& seen, const Memory& memory);

}  // namespace procscope::mgba
