#pragma once

#include "explain/explained_finding.h"

namespace procscope {

/// Ten seconds. No game means to keep its main loop waiting for so long.
constexpr Frame kHangFrames = 600;

/// Says where a game is stuck at the start of `frame`, its main loop having last come round in
/// `since`. If it runs through memory that holds no code, that is a crash.
ExplainedFinding explain_hang(Run& run, Frame since, Frame frame);

}  // namespace procscope
