#pragma once

#include <map>
#include <set>
#include <utility>

#include "decode/guest.h"
#include "mgba-plugin/machine/machine.h"

namespace procscope::mgba {

/// What a game was seen to do.
struct Sightings {
  /// For each site, the address at which the game was first seen to do that site's job.
  std::map<Site, Address> found;
  /// The confirmed addresses: the game did the site's job at that address, or in a call through it.
  std::set<std::pair<Site, Address>> borne_out;
};

/// Finds the handler table, the AP array and the engine's routines by what they do. `profile` must
/// have the pool. The routine addresses in `profile` and `other` are watched, to confirm them.
///
/// It steps the machine, which should be at power-on, one instruction at a time for at most
/// `frames`. A routine that the game does not call in that time is not in the result.
Sightings explore(Machine& machine, const Profile& profile, const Profile& other, Frame frames);

}  // namespace procscope::mgba
