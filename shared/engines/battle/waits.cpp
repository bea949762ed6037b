#include "engines/battle/waits.h"

#include <algorithm>

#include "engines/battle/mistakes.h"
#include "engines/proc/wording.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

using BattleKind = BattleWait::Kind;
using Procs = std::vector<const Proc*>;

bool is_named_one_of(const Proc& proc, std::initializer_list<std::string_view> names) {
  return proc.name && std::ranges::find(names, *proc.name) != names.end();
}

/// These procs keep the HP-bar count above zero, and themselves wait for the spell to end.
bool is_hp_bar(const Proc& proc) {
  return is_named_one_of(proc,
                         {"efxHPBar", "efxHPBarResire", "efxHPBarLive", "efxAvoid", "efxNoDamage"});
}

/// The procs that may be playing an effect. Retail's have names that begin with "efx". A custom
/// spell may have any name or none, but it starts in the battle's tree after the battle did.
Procs effect_procs(const Guest& guest, const Snapshot& snapshot, const Battle& battle) {
  const Proc* own = snapshot.proc_at(battle.proc);
  Procs found;
  for (const Proc& proc : snapshot.procs) {
    const bool lasts_all_battle =
        is_named_one_of(proc, {"efxStatusUnit", "efxWeaponIcon", "efxHPBarColorChange"}) ||
        (proc.name && proc.name->starts_with("ekr"));
    const bool later = own != nullptr && &proc > own && proc.tree == own->tree &&
                       proc.script != guest.profile.at(Site::ApProcScript);
    const bool effect = proc.name && proc.name->starts_with("efx");
    if (!lasts_all_battle && (effect || later)) found.push_back(&proc);
  }
  return found;
}

/// `subject` waits for `what`. If no proc is left to finish `what`, the wait never ends.
BattleWait waiting_for(const Guest& guest, const std::string& subject, std::string_view what,
                       Procs procs, std::string advice) {
  if (procs.empty()) {
    return {BattleKind::Forever,
            fmt::format("{} for {}, but no effect proc is alive to finish it", subject, what),
            std::move(advice)};
  }
  std::vector<std::string> names;
  for (const Proc* proc : procs) names.push_back(mention(guest, *proc));
  return {BattleKind::Effect,
          fmt::format("{} for {}, which is probably {}{}", subject, what,
                      names.size() > 1 ? "among " : "", listed(names)),
          "", std::move(procs)};
}

/// Whether it is on C01, or in the frames that the C01 patch repeats, with the hit dealt.
bool awaits_end_of_hit(const FighterLayer& layer) {
  const AnimInstruction* current = layer.current();
  if (current == nullptr || !layer.anim.has(Anim::kInRound) || !layer.anim.has(Anim::kHitDealt)) {
    return false;
  }
  return std::ranges::any_of(layer.script, [&](const AnimInstruction& end) {
    return end.is_command(0x01) && end.address - layer.anim.cursor <= end.loop_bytes() &&
           (end.loop_bytes() != 0 || &end == current);
  });
}

std::string spell_text(const Battle& battle) {
  const auto caster = std::ranges::find_if(
      battle.fighters, [](const Fighter& fighter) { return fighter.round_type().attacks(); });
  if (caster == battle.fighters.end() || !caster->spell) return "the spell";
  return fmt::format("spell 0x{:02X}", *caster->spell);
}

std::optional<BattleWait> wait_for_hit(const Guest& guest, const Battle& battle, Procs effects) {
  std::vector<const Fighter*> waiting;
  for (const Fighter& fighter : battle.fighters) {
    if (awaits_end_of_hit(fighter.front)) waiting.push_back(&fighter);
  }
  if (waiting.empty()) return std::nullopt;
  const std::string subject = waiting.size() > 1
                                  ? "both fighters wait on C01"
                                  : fmt::format("the {} waits on C01", role_of(*waiting.front()));
  const bool spell = battle.spell_active.value_or(0) != 0;
  if (spell || battle.effects_in_flight.value_or(0) != 0) {
    std::erase_if(effects, [](const Proc* proc) { return is_hp_bar(*proc); });
    return waiting_for(guest, subject, spell_text(battle), std::move(effects),
                       spell ? "The spell has ended without clearing gEfxSpellAnimExists."
                             : "An effect has ended without counting gEfxBgSemaphore down.");
  }
  if (battle.hp_bars.value_or(0) != 0) {
    return waiting_for(guest, subject, "the HP bar", std::move(effects),
                       "An effect has ended without counting gEkrHpBarCount down.");
  }
  if (battle.hp_bars) return std::nullopt;
  return BattleWait{BattleKind::Effect, subject + " for the spell or the HP bar"};
}

std::optional<BattleWait> wait_for_effect(const Guest& guest, const Battle& battle,
                                          const Procs& effects) {
  for (const Fighter& fighter : battle.fighters) {
    if (!fighter.front.anim.is_frozen()) continue;
    return waiting_for(guest, fmt::format("the {} has been stopped, and waits", role_of(fighter)),
                       "the effect that stopped it", effects,
                       "That effect has ended without clearing flag 0x8 of the Anim's state.");
  }
  if (auto wait = wait_for_hit(guest, battle, effects)) return wait;
  for (const Fighter& fighter : battle.fighters) {
    const Anim& anim = fighter.front.anim;
    const AnimInstruction* current = fighter.front.current();
    if (current == nullptr || current->address != anim.cursor || !current->holds()) continue;
    if (!anim.has(Anim::kAwaitsEffect) || anim.has(Anim::kEffectOver)) continue;
    const std::string subject =
        fmt::format("the {} waits on {}", role_of(fighter), describe(*current));
    switch (current->command()) {
      case 0x03:
      case 0x2D:
      case 0x39:
      case 0x52:
        return waiting_for(guest, subject, "its effect", effects,
                           "The effect has ended without setting signal 0x40.");
      case 0x13:
        if (battle.spell_active == 0U) break;
        return BattleWait{BattleKind::Effect, subject + " for a thrown axe to come back"};
      default: break;
    }
  }
  return std::nullopt;
}

std::string playing_text(const Battle& battle) {
  std::vector<std::string> parts;
  for (const Fighter& fighter : battle.fighters) {
    const AnimInstruction* current = fighter.front.current();
    parts.push_back(fmt::format("the {} is on {} in mode {}", role_of(fighter),
                                current != nullptr ? describe(*current) : "no instruction",
                                fighter.round_type().mode()));
  }
  return listed(parts);
}

}  // namespace

BattleWait battle_wait(const Guest& guest, const Snapshot& snapshot, const Battle& battle) {
  for (const Proc& proc : snapshot.procs) {
    if (proc.script != battle.quote_script) continue;
    return {BattleKind::Quote, fmt::format("{} shows a quote", mention(guest, proc)), "", {&proc}};
  }
  if (battle.phase != Battle::Phase::Rounds) return {};
  if (auto wait = unfinished_update(battle)) return std::move(*wait);
  const Procs effects = effect_procs(guest, snapshot, battle);
  if (auto wait = wait_for_effect(guest, battle, effects)) return std::move(*wait);

  // A spell that is under way may still deal its hit.
  const bool spell = battle.spell_active ? *battle.spell_active != 0 : !effects.empty();
  std::optional<BattleWait> mistake = script_mistake(guest.memory, battle);
  if (mistake && spell) {
    return waiting_for(guest, "the fighters wait", spell_text(battle), effects,
                       "The spell has ended without clearing gEfxSpellAnimExists.");
  }
  if (mistake) return std::move(*mistake);
  return {BattleKind::Nothing, playing_text(battle)};
}

std::string round_text(const Battle& battle) {
  if (battle.rounds.size() < battle.round) return fmt::format("round {}", battle.round);
  return fmt::format("round {} of {}", battle.round, battle.rounds.size());
}

std::string battle_sentence(const Battle& battle, const BattleWait& wait) {
  std::string text = "The battle ";
  switch (battle.phase) {
    case Battle::Phase::Starting: text += "has not begun its first round"; break;
    case Battle::Phase::Over: text += "has played its last round"; break;
    case Battle::Phase::Rounds:
      text += (wait.kind == BattleKind::Forever ? "is frozen in " : "is in ") + round_text(battle);
      break;
  }
  text += wait.text.empty() ? "." : fmt::format(": {}.", wait.text);
  return wait.advice.empty() ? text : text + ' ' + wait.advice;
}

}  // namespace procscope
