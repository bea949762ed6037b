#pragma once

#include <memory>

#include "target/target.h"

namespace procscope {

/// The Target on the game that the Dolphin with `pid` runs. `owned` is destroyed last, after the
/// hooks are out. Throws DolphinNotReady or Error.
std::unique_ptr<Target> open_live_target(int pid, bool read_only, const TargetOptions& options,
                                         std::shared_ptr<void> owned = {});

}  // namespace procscope
