#pragma once

#include <map>
#include <set>
#include <utility>

#include "decode/guest.h"
#include "mgba-plugin/machine/machine.h"

namespace procscope::mgba {

/// What a game was seen to do.
struct Sightings {
  /// For each site, where its work was first seen to be done.
  std::map<Site, Address> found;
  /// The addresses that the work of a site went through, or was done at.
  std::set<std::pair<Site, Address>> borne_out;
};

/// Finds the handler table, the AP array and the engine's routines by what they do. `profile` must
/// have the pool. The routines that it and `other` name are watched for, to bear them out.
///
/// It steps the machine, which should be at power-on, one instruction at a time for at most
/// `frames`. Nothing is said of a routine that the game does not call in that time.
Sightings explore(Machine& machine, const Profile& profile, const Profile& other, Frame frames);

}  // namespace procscope::mgba
