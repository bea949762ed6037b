#pragma once

#include <string>

#include "commands/output/json.h"

namespace procscope {

/// Whole lines; empty if no battle can be shown.
std::string battle_text(const View& view);
/// Null if no battle can be shown.
Json battle_json(const View& view);

}  // namespace procscope
