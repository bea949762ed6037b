#pragma once

#include "history/history.h"

namespace procscope {

/// The past of a game that cannot be rewound, to look at: its engine's memory at each frame and
/// each stop, for as long as the run's budget holds.
std::unique_ptr<History> kept_history(const Run& run);

}  // namespace procscope
