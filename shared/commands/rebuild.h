// Continuing on a new build of the game. A Debugger cannot open a game, so this takes three steps:
// the old run replies with a CarryOver, the client opens the game again with that CarryOver, and
// the client sends replay_request() to the new run.
#pragma once

#include <memory>
#include <string_view>

#include "debug/carry_over.h"
#include "debug/reply.h"

namespace procscope {

constexpr std::string_view kReplayLabel = "replay on the new build";

/// For a run that has only just begun. It sets the old breakpoints, and plays the old input at full
/// speed, reporting to the Run's progress. The reply says where the two runs first differ.
Request replay_request(std::shared_ptr<const CarryOver> old);

}  // namespace procscope
