// FE10's profile is from reading alone, so the game is only looked at, and its table is checked.
#pragma once

#include <string_view>

#include "decode/profile.h"

namespace procscope {

/// Of any region.
inline bool is_fe10_id(std::string_view game_id) { return game_id.starts_with("RFE"); }
inline bool is_fe10(const Profile& profile) { return profile.engine == "fe10"; }

/// FE10's handlers lie in the order of FE9's instructions, but nobody has seen its table. If that
/// does not rise in the same order, the instructions lose their names.
Profile with_checked_fe10_table(const Memory& memory, Profile profile);

}  // namespace procscope
