#pragma once

#include "explain/why.h"

namespace procscope {

/// Says what the battle waits for, if there is one and it bears on the question that `why` answers.
/// Returns the one proc that the battle waits for, or null.
const Proc* describe_battle(Why& why, const WaitContext& context);

}  // namespace procscope
