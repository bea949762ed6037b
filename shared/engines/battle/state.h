#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engines/battle/anim.h"
#include "engines/battle/engine.h"

namespace procscope {

/// What one side does in a round.
struct RoundType {
  /// The type is the low byte, and the high byte has flags for skills.
  std::uint16_t value = 0;

  std::uint8_t type() const { return static_cast<std::uint8_t>(value); }
  bool attacks() const { return type() <= 3 || type() == 9; }
  bool dodges() const { return type() == 4 || type() == 5; }
  bool stands() const { return type() >= 6 && type() <= 8; }
  bool is_ranged_attack() const { return type() == 2 || type() == 3; }
  /// The mode that the front layer plays, from 1 as animators count. It is 0 for an unknown type.
  std::uint32_t mode() const;
};

/// As in "critical attack, with pierce".
std::string describe(RoundType round);

/// An Anim and the mode that it is in.
struct FighterLayer {
  Anim anim;
  std::vector<AnimInstruction> script;
  /// An index into `script`; empty if the cursor has left it.
  std::optional<std::size_t> index;

  const AnimInstruction* current() const { return index ? &script[*index] : nullptr; }
};

struct Fighter {
  /// 0 is the left side, and 1 the right.
  std::uint32_t side = 0;
  /// Only the front layer starts effects.
  FighterLayer front, back;
  /// From 1, as editors number the table.
  std::optional<std::uint32_t> animation;
  /// The name in that table, printable; empty if there is none.
  std::string animation_name;
  std::optional<std::uint32_t> spell;
  /// It has played its last round.
  std::optional<bool> done;
  /// Where each of the twelve modes starts; empty if that is not known.
  std::vector<Address> modes;

  RoundType round_type() const { return {front.anim.round_type}; }
  std::string_view side_name() const { return side == 0 ? "left" : "right"; }
};

/// As in "0x1F (erlm_sw1)"; empty if the animation is not known.
std::string animation_label(const Fighter& fighter);

/// A battle as one snapshot shows it. A value is empty if its address is not known in this game.
struct Battle {
  enum class Phase : std::uint8_t { Starting, Rounds, Over };

  Address proc;
  Phase phase = Phase::Starting;
  /// Left and right, or the only one.
  std::vector<Fighter> fighters;
  /// What the left side and the right side do in each round.
  std::vector<std::array<RoundType, 2>> rounds;
  /// The latest round that either side has begun, from 1.
  std::uint32_t round = 0;
  /// 0 is close, 1 far, 2 very far, 3 alone and 4 a promotion.
  std::optional<std::uint32_t> distance;
  std::optional<std::uint32_t> hp_bars, spell_active, effects_in_flight, axe_is_back;
  Address quote_script;
};

std::string_view to_string(Battle::Phase phase);

/// Empty if no battle is running, or if its fighters cannot be read.
std::optional<Battle> decode_battle(const Guest& guest);

}  // namespace procscope
