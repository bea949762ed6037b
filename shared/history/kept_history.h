#pragma once

#include "history/history.h"

namespace procscope {

/// A view-only history for a game that cannot be rewound. It keeps the engine's memory at each
/// frame and each stop, and drops the oldest when it exceeds RunOptions::history.
std::unique_ptr<History> kept_history(const Run& run);

}  // namespace procscope
