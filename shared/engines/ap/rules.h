#pragma once

#include "engines/proc/rule.h"

namespace procscope {

std::unique_ptr<Rule> ap_overflow_rule();
std::unique_ptr<Rule> ap_leak_rule();
std::unique_ptr<Rule> ap_bad_animation_rule();

}  // namespace procscope
