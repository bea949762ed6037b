#pragma once

#include <string>
#include <vector>

#include "mgba-plugin/discovery/explorer.h"

namespace procscope::mgba {

/// Chooses the address of each of the engine's routines in `profile`, which already has the
/// addresses from the symbols. `plain` is the game's profile without the symbols.
///
/// The first choice is an address that the running game confirmed, and the second is an address
/// that was discovered. Otherwise an address is kept only if something in the ROM calls it. Returns
/// a warning for each doubtful address.
std::vector<std::string> choose_routines(Profile& profile, const Profile& plain,
                                         const Sightings& seen, const Memory& memory);

}  // namespace procscope::mgba
