#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decode/profile.h"

namespace procscope {

/// Reads a profile from TOML. `source` names it in messages. Throws Error.
Profile parse_profile(std::string_view toml, std::string_view source);

/// The addresses and sizes of `profile`, as a file that parse_profile() reads.
std::string profile_to_toml(const Profile& profile);

/// The built-in profile of a game ("FE8U"), or of a bare engine with no addresses ("gba", "fe9").
/// Throws Error, naming those that there are.
Profile builtin_profile(std::string_view id);

/// The built-in profile for a cartridge's game code or a disc's game id.
std::optional<Profile> profile_for_game_code(std::string_view game_code);

}  // namespace procscope
