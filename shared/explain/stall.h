// A hang in a game whose CPU we cannot see, as in Dolphin.
#pragma once

#include <optional>
#include <string>

#include "explain/explained_finding.h"

namespace procscope {

/// A `hang`, once the game has run for ten seconds and not ended its frame.
std::optional<ExplainedFinding> hang_from_stall(const Run& run);

/// What `why` says first about a frame that is slow to end, and is not yet a hang; or nothing.
std::optional<std::string> describe_stall(const Run& run);

/// Runs until a frame ends, or it is clear that the game is paused or hangs. Throws Interrupted.
void wait_for_sign_of_life(Run& run);

}  // namespace procscope
