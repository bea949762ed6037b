// The mistakes in a fighter's script that freeze a battle. These checks look at the current state
// of the Anims, because many scripts have a faulty mode that is harmless until a battle plays it.
#pragma once

#include <optional>
#include <string>

#include "engines/battle/waits.h"

namespace procscope {

/// "attacker" or "defender".
std::string_view role_of(const Fighter& fighter);

/// A mistake that keeps the game from finishing its frame.
std::optional<BattleWait> unfinished_update(const Battle& battle);

/// A mistake that leaves a fighter waiting for a signal that no Anim will send. It does not look
/// for a spell that may still send one.
std::optional<BattleWait> script_mistake(const Memory& memory, const Battle& battle);

}  // namespace procscope
