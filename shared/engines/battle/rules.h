#pragma once

#include "engines/proc/rule.h"

namespace procscope {

std::unique_ptr<Rule> battle_freeze_rule();

}  // namespace procscope
