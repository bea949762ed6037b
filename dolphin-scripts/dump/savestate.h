#pragma once

#include <span>
#include <string>

#include "guest/memory.h"

namespace procscope {

/// The console's RAM in a dump or a Dolphin savestate: at least its 24 MiB. `name` is for messages.
/// Throws Error.
Region ram_in_dump(Bytes file, const std::string& name);

}  // namespace procscope
