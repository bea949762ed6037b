#include "engines/battle/mistakes.h"

#include <algorithm>

#include "guest/format.h"

namespace procscope {

namespace {

using AnimScript = std::vector<AnimInstruction>;

/// What a layer has stopped to wait for.
enum class Rest : std::uint8_t {
  /// It is not waiting.
  None,
  /// On C01, with no hit dealt.
  ForHit,
  /// On C02 or C18.
  ForBlow,
  /// On C13.
  ForAxe,
  /// On a command whose effect has not ended.
  ForEffect,
  /// At STOP, with no signal to begin a round.
  ForRound,
};

Rest rest_of(const FighterLayer& layer) {
  const Anim& anim = layer.anim;
  const AnimInstruction* current = layer.current();
  if (current == nullptr || current->address != anim.cursor) return Rest::None;
  const auto rest_if = [](bool waits, Rest rest) { return waits ? rest : Rest::None; };
  if (current->kind == AnimInstruction::Kind::Stop) {
    return rest_if(!anim.has(Anim::kNextRound | Anim::kFirstRound), Rest::ForRound);
  }
  if (!current->holds()) return Rest::None;
  switch (current->command()) {
    case 0x01: return rest_if(anim.has(Anim::kInRound) && !anim.has(Anim::kHitDealt), Rest::ForHit);
    case 0x02:
    case 0x18: return rest_if(!anim.has(Anim::kBlowHasCome), Rest::ForBlow);
    case 0x13: return rest_if(anim.has(Anim::kAwaitsEffect), Rest::ForAxe);
    default:
      return rest_if(anim.has(Anim::kAwaitsEffect) && !anim.has(Anim::kEffectOver),
                     Rest::ForEffect);
  }
}

/// The back layer's C04, C06 and C0D work as well as the front's, so both must have stopped.
bool is_at_rest(const Fighter& fighter) {
  return rest_of(fighter.front) != Rest::None && rest_of(fighter.back) != Rest::None;
}

bool has_command(const AnimScript& script, std::initializer_list<std::uint8_t> commands) {
  return std::ranges::any_of(commands, [&](std::uint8_t command) {
    return std::ranges::any_of(script, [&](const auto& step) { return step.is_command(command); });
  });
}

/// Builds a wait whose advice says whose animation it is, and then what to change.
BattleWait mistake_of(const Fighter& fighter, std::string text, std::string_view advice) {
  const std::string label = animation_label(fighter);
  return {BattleWait::Kind::Forever, std::move(text),
          fmt::format("That is {}, on the {}. {}",
                      label.empty() ? "the animation" : "animation " + label, fighter.side_name(),
                      advice)};
}

std::optional<BattleWait> stuck_attacker(const Battle& battle, const Fighter& attacker) {
  const std::string mode = fmt::format("the attacker's mode {}", attacker.round_type().mode());
  const AnimScript& script = attacker.front.script;
  switch (rest_of(attacker.front)) {
    case Rest::ForHit:
      if (!has_command(script, {0x03, 0x04, 0x05, 0x06, 0x07, 0x0D})) {
        return mistake_of(attacker, mode + " only stands: it has no C04 or C05 before its C01",
                          "It was not made for this weapon or range. Give the weapon another "
                          "animation, or write that mode.");
      }
      return mistake_of(attacker, mode + " has no C04 or C05 before its C01",
                        attacker.round_type().is_ranged_attack()
                            ? "Put C05 where the spell or missile starts."
                            : "Put C04 just before the blow lands, or C05 for magic.");
    case Rest::ForBlow:
      return mistake_of(
          attacker,
          fmt::format("{} is a dodge: it waits on {} for a blow", mode,
                      describe(*attacker.front.current())),
          "Unarmed animations are made like that. Give this weapon an animation that attacks.");
    case Rest::ForAxe:
      if (battle.axe_is_back != 0U) break;
      return mistake_of(
          attacker,
          fmt::format(
              "{} waits on C13 for a thrown axe to come back, but {} throws none", mode,
              attacker.spell ? fmt::format("spell 0x{:02X}", *attacker.spell) : "its spell"),
          "Give the weapon the hand axe's spell, which is 0x01, or take C13 out.");
    default: break;
  }
  return std::nullopt;
}

/// The mode that a fighter played in an earlier round, which its cursor has left.
struct PlayedMode {
  std::string text;
  std::optional<RoundType> type;
  /// Empty if it is not known.
  AnimScript script;
};

PlayedMode played_mode(const Memory& memory, const Battle& battle, const Fighter& fighter,
                       std::uint32_t round) {
  if (round == 0 || round > battle.rounds.size()) {
    return {fmt::format("the attack of round {}", round)};
  }
  const RoundType type = battle.rounds[round - 1].at(fighter.side);
  PlayedMode played{fmt::format("the attacker's mode {}", type.mode()), type};
  if (round != battle.round) played.text += fmt::format(", in round {},", round);
  if (type.mode() != 0 && !fighter.modes.empty()) {
    played.script = decode_anim_script(memory, fighter.modes[type.mode() - 1]);
  }
  return played;
}

/// The attack of `defender`'s round is over, and never signalled a hit or a dodge to `defender`.
std::optional<BattleWait> missing_hit(const Memory& memory, const Battle& battle,
                                      const Fighter& defender, const Fighter& attacker) {
  const PlayedMode mode = played_mode(memory, battle, attacker, defender.front.anim.rounds_begun);
  if (mode.type && !mode.type->attacks()) return std::nullopt;
  if (has_command(mode.script, {0x05})) {
    return mistake_of(
        attacker,
        fmt::format("{} starts {} with C05, but that has not dealt the hit", mode.text,
                    attacker.spell ? fmt::format("spell 0x{:02X}", *attacker.spell) : "a spell"),
        "The spell's own script must deal the hit, or signal the miss.");
  }
  if (defender.round_type().dodges() && !has_command(mode.script, {0x04})) {
    return mistake_of(attacker, mode.text + " has no C04, so the defender never dodges",
                      "Put C04 where the blow would land.");
  }
  if (has_command(mode.script, {0x08, 0x09, 0x0A, 0x0B, 0x0C, 0x1A})) return std::nullopt;
  return mistake_of(attacker, mode.text + " has no C1A or C08 to C0C, so the defender is never hit",
                    "Put C1A where the blow lands, or C08 for a critical hit.");
}

/// `late` is at STOP with rounds left to play.
std::optional<BattleWait> missing_next_round(const Memory& memory, const Battle& battle,
                                             const Fighter& late, const Fighter& other) {
  const std::uint32_t round = late.front.anim.rounds_begun;
  if (late.round_type().attacks()) {
    if (round == other.front.anim.rounds_begun || has_command(late.front.script, {0x0D})) {
      return std::nullopt;
    }
    return mistake_of(
        late,
        fmt::format("the attacker's mode {} has no C0D, so it never begins its next attack",
                    late.round_type().mode()),
        "End that mode with C0D.");
  }
  const PlayedMode mode = played_mode(memory, battle, other, round);
  if (has_command(mode.script, {0x06})) return std::nullopt;
  return mistake_of(other, mode.text + " has no C06, so the opponent never begins its next round",
                    "Put C06 after its C01.");
}

std::optional<BattleWait> out_of_step(const Memory& memory, const Battle& battle,
                                      const Fighter& fighter, const Fighter& other) {
  const std::uint32_t round = fighter.front.anim.rounds_begun;
  const std::uint32_t others_round = other.front.anim.rounds_begun;
  if (round > others_round) return std::nullopt;
  const Rest rest = rest_of(fighter.front);
  if ((rest == Rest::ForHit || rest == Rest::ForBlow) && !fighter.round_type().attacks()) {
    return missing_hit(memory, battle, fighter, other);
  }
  if (rest == Rest::ForRound && (round < others_round || round < battle.rounds.size())) {
    return missing_next_round(memory, battle, fighter, other);
  }
  return std::nullopt;
}

/// The game finds a standing mode's last frame by stepping over frames, up to a command or STOP. On
/// any other instruction that search loops for ever. Returns such an instruction, or null.
const AnimInstruction* trap_in_standing_mode(const AnimScript& script) {
  const auto type = [](const AnimInstruction& step) { return step.word >> 24U & 0x3FU; };
  constexpr std::uint32_t kStop = 0, kCommand = 5, kFrame = 6;
  const auto found =
      std::ranges::find_if(script, [&](const auto& step) { return type(step) != kFrame; });
  if (found == script.end() || type(*found) == kStop || type(*found) == kCommand) return nullptr;
  return &*found;
}

}  // namespace

std::string_view role_of(const Fighter& fighter) {
  return fighter.round_type().attacks() ? "attacker" : "defender";
}

std::optional<BattleWait> unfinished_update(const Battle& battle) {
  for (const Fighter& fighter : battle.fighters) {
    const FighterLayer& front = fighter.front;
    // The timer is 0 only from a change of mode, or in the middle of an update.
    if (front.anim.timer != 0) continue;
    const std::string mode =
        fmt::format("the {}'s mode {}", role_of(fighter), fighter.round_type().mode());
    const AnimInstruction* trap = trap_in_standing_mode(front.script);
    if (trap != nullptr && fighter.round_type().stands()) {
      return mistake_of(fighter,
                        fmt::format("{} has {} among its first frames, where the game's search for "
                                    "the last of them never ends",
                                    mode, describe(*trap)),
                        "A standing mode may have only frames before its first command.");
    }
    const bool stops =
        !front.script.empty() && front.script.back().kind == AnimInstruction::Kind::Stop;
    if (!stops && !front.index && front.anim.cursor > front.anim.start) {
      return mistake_of(fighter, mode + " has no STOP, so the game reads on through empty memory",
                        "End every mode with STOP, which is ~~~ in a script.");
    }
  }
  return std::nullopt;
}

std::optional<BattleWait> script_mistake(const Memory& memory, const Battle& battle) {
  if (!std::ranges::all_of(battle.fighters, is_at_rest)) return std::nullopt;
  for (const Fighter& fighter : battle.fighters) {
    if (!fighter.round_type().attacks()) continue;
    if (auto mistake = stuck_attacker(battle, fighter)) return mistake;
  }
  const auto waits_for_effect = [](const Fighter& fighter) {
    return rest_of(fighter.front) == Rest::ForAxe || rest_of(fighter.front) == Rest::ForEffect;
  };
  if (battle.fighters.size() < 2 || std::ranges::any_of(battle.fighters, waits_for_effect)) {
    return std::nullopt;
  }
  const Fighter& left = battle.fighters[0];
  const Fighter& right = battle.fighters[1];
  if (auto mistake = out_of_step(memory, battle, left, right)) return mistake;
  return out_of_step(memory, battle, right, left);
}

}  // namespace procscope
