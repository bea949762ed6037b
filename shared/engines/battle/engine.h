#pragma once

#include <array>
#include <optional>

#include "decode/guest.h"

namespace procscope {

/// Where a game keeps the state of a battle with animations. An address is null if it is not known.
/// A pair is for the left side and then the right, and so are the arrays that these point to.
struct BattleEngine {
  /// Four pointers to Anims: left front, left back, right front and right back.
  Address anims;
  Address done_flags, rounds, distance;
  Address hp_bars, spell_active, effects_in_flight, axe_is_back;
  Address spell_numbers, animation_numbers, animation_table;
  /// Each points to twelve offsets into that side's unpacked script.
  std::array<Address, 2> mode_tables, scripts;
  /// The script of the proc that shows a quote in the middle of a battle.
  Address quote_script;
};

/// Takes the addresses from symbols, and from the retail release if the Anims are still in their
/// retail pool. Empty unless `anims` points to fighters. Other screens use the same memory, so the
/// result is meaningful only while the battle's proc is alive.
std::optional<BattleEngine> find_battle_engine(const Guest& guest);

/// The slot of the proc that plays a battle, or null.
Address find_battle_proc(const Guest& guest);

/// Whether we can distinguish a battle quote from a freeze in this release without symbols.
bool knows_battle_quotes(const Profile& profile);

}  // namespace procscope
