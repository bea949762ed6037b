#pragma once

#include "explain/why.h"

namespace procscope {

/// Adds to `why` what the battle waits for, if there is a battle and it is relevant to the
/// question. Returns the proc at the root of the battle's wait, or null unless it waits for exactly
/// one proc.
const Proc* describe_battle(Why& why, const WaitContext& context);

}  // namespace procscope
