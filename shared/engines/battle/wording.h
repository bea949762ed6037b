// What the console and the window both say of a battle. All text is printable.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engines/battle/state.h"

namespace procscope {

/// Labels and their values, as in "mode" and "1 (attack), in round 1".
std::vector<std::pair<std::string, std::string>> fighter_facts(const Fighter& fighter);

/// Why decode_battle() gives nothing.
std::string_view no_battle_text(const Guest& guest);

}  // namespace procscope
