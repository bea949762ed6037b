#pragma once

#include "explain/explained_finding.h"

namespace procscope {

/// Ten seconds. No game stops its main loop for so long on purpose.
constexpr Frame kHangFrames = 600;

/// Says where a game is stuck at the start of `frame`. Its main loop last ran in frame `since`. If
/// the CPU is running through memory that holds no code, the finding is a crash.
ExplainedFinding explain_hang(Run& run, Frame since, Frame frame);

}  // namespace procscope
