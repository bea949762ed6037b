#pragma once

#include <vector>

#include "guest/memory.h"

namespace procscope {

/// The constants that the Thumb routine at `routine` loads, which include the addresses of its
/// globals. It follows branches, and the jump that a hack writes over a routine's first bytes. It
/// also follows calls, `call_depth` deep.
std::vector<Address> literals_of(const Memory& memory, Address routine, int call_depth = 0);

}  // namespace procscope
