#pragma once

#include <memory>

#include "target/target.h"

namespace procscope {

/// The Target for the game in the Dolphin with `pid`. `owned` is destroyed last, after the hooks
/// are removed. Throws DolphinNotReady or Error.
std::unique_ptr<Target> open_live_target(int pid, bool read_only, const TargetOptions& options,
                                         std::shared_ptr<void> owned = {});

}  // namespace procscope
