#pragma once

namespace procscope::platform {

/// Whether that process is a Dolphin that runs a game.
bool made_shared_ram(int pid);

}  // namespace procscope::platform
