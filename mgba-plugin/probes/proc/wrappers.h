#pragma once

#include <vector>

#include "decode/guest.h"

namespace procscope::mgba {

/// The engine's routines that start or end a proc for their caller, as Proc_StartBlocking does.
std::vector<Address> find_wrappers(const Guest& guest);

}  // namespace procscope::mgba
