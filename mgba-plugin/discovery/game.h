#pragma once

#include <optional>
#include <string_view>

#include "target/target.h"

namespace procscope::mgba {

/// The user's profile, or else the one for the cartridge's game code, or else the bare engine's.
/// Throws Error if it is not for the GBA.
Profile game_profile(const Memory& memory, const TargetOptions& options);

/// The profile to try first: game_profile(), with the addresses that symbols name.
Profile expected_profile(const Memory& memory, const TargetOptions& options);

/// `expected`, corrected where memory shows that the engine has moved. Empty while no engine is set
/// up. Its handler table may be unknown.
std::optional<Profile> located_profile(const Memory& memory, Profile expected);

/// Throws the Error for a game in which located_profile() found nothing in `frames`.
[[noreturn]] void throw_no_engine(std::string_view name, const Memory& memory,
                                  const Profile& expected, Frame frames);

}  // namespace procscope::mgba
