#pragma once

#include <string>
#include <vector>

#include "decode/snapshot.h"
#include "engines/battle/state.h"

namespace procscope {

/// What a battle waits for, as one snapshot shows it. All text is printable.
struct BattleWait {
  enum class Kind : std::uint8_t {
    /// It is starting, playing or over.
    Nothing,
    /// An event script shows a quote. This never counts as stuck.
    Quote,
    /// A spell, an HP bar or a flash, whose procs are in `on`.
    Effect,
    /// Nothing can make it continue.
    Forever,
  };

  Kind kind = Kind::Nothing;
  /// As in "the attacker's mode 5 has no C04 or C05 before its C01".
  std::string text;
  /// Whole sentences that say whose animation it is and what to change; may be empty.
  std::string advice;
  /// They point into the snapshot.
  std::vector<const Proc*> on;
};

BattleWait battle_wait(const Guest& guest, const Snapshot& snapshot, const Battle& battle);

/// As in "round 1 of 2".
std::string round_text(const Battle& battle);

/// Whole sentences, as in "The battle is frozen in round 1 of 2: the attacker's mode 5 has ...".
std::string battle_sentence(const Battle& battle, const BattleWait& wait);

}  // namespace procscope
