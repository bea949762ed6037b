// FE10's profile has never been tested on the game. So procscope installs no hooks in FE10, and
// checks its handler table.
#pragma once

#include <string_view>

#include "decode/profile.h"

namespace procscope {

/// Matches every region's version of the game.
inline bool is_fe10_id(std::string_view game_id) { return game_id.starts_with("RFE"); }
inline bool is_fe10(const Profile& profile) { return profile.engine == "fe10"; }

/// FE10's handlers lie in memory in the order of FE9's instructions, but nobody has seen its
/// handler table. If the addresses in the table do not increase in that order, the instructions are
/// left without names.
Profile with_checked_fe10_table(const Memory& memory, Profile profile);

}  // namespace procscope
