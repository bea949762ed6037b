// Going on with a new build of the game. It takes three steps, since a Debugger cannot open a game:
// the old run answers with a CarryOver, the client opens the game anew with that, and the new run
// gets replay_request().
#pragma once

#include <memory>
#include <string_view>

#include "debug/carry_over.h"
#include "debug/reply.h"

namespace procscope {

constexpr std::string_view kReplayLabel = "replay on the new build";

/// For a run that has only just begun. It sets the old breakpoints, and plays the old input as fast
/// as it can, reporting to the Run's progress. The reply says where the two runs first part.
Request replay_request(std::shared_ptr<const CarryOver> old);

}  // namespace procscope
