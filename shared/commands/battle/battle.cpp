#include "commands/battle/battle.h"

#include "commands/handlers.h"
#include "commands/output/table.h"
#include "engines/battle/waits.h"
#include "engines/battle/wording.h"
#include "guest/format.h"

namespace procscope {

namespace {

Json fighter_layer_json(const FighterLayer& layer) {
  const AnimInstruction* current = layer.current();
  const bool on_command = current != nullptr && current->kind == AnimInstruction::Kind::Command;
  return {{"anim", json_of(layer.anim.address)},
          {"cursor", json_of(layer.anim.cursor)},
          {"index", json_of(layer.index)},
          {"current", current != nullptr ? Json(describe(*current)) : Json()},
          {"command", on_command ? Json(describe(*current)) : Json()},
          {"signals", layer.anim.signals},
          {"signal_names", signal_names(layer.anim)},
          {"script", array_of(layer.script, [](const auto& step) { return describe(step); })}};
}

Json fighter_json(const Fighter& fighter) {
  Json json = {
      {"side", fighter.side_name()},
      {"animation", json_of(fighter.animation)},
      {"animation_name", fighter.animation_name.empty() ? Json() : Json(fighter.animation_name)},
      {"spell", json_of(fighter.spell)},
      {"round", fighter.front.anim.rounds_begun},
      {"mode", fighter.round_type().mode()},
      {"attacks", fighter.round_type().attacks()},
      {"done", json_of(fighter.done)}};
  json.update(fighter_layer_json(fighter.front));
  json["back"] = fighter_layer_json(fighter.back);
  return json;
}

Json battle_round_json(const std::array<RoundType, 2>& round) {
  const auto side = [](RoundType type) -> Json {
    return {{"type", type.type()}, {"mode", type.mode()}, {"text", describe(type)}};
  };
  return {{"left", side(round[0])}, {"right", side(round[1])}};
}

}  // namespace

std::string battle_text(const View& view) {
  const Guest guest = view.guest();
  const std::optional<Battle> battle = decode_battle(guest);
  if (!battle) return {};
  std::string text = battle_sentence(*battle, battle_wait(guest, view.snapshot, *battle)) + '\n';
  for (const Fighter& fighter : battle->fighters) {
    Rows rows;
    for (const auto& [label, value] : fighter_facts(fighter)) rows.push_back({"", label, value});
    rows.front().front() = fighter.side_name();
    text += '\n' + table_text(rows);
  }
  if (battle->rounds.empty()) return text;
  Rows rounds = {{"round", "left", "right"}};
  for (const auto& [left, right] : battle->rounds) {
    const std::size_t number = rounds.size();
    rounds.push_back({fmt::format("{}{}", number == battle->round ? "> " : "", number),
                      describe(left), describe(right)});
  }
  return text + '\n' + table_text(rounds, {0});
}

Json battle_json(const View& view) {
  const Guest guest = view.guest();
  const std::optional<Battle> battle = decode_battle(guest);
  if (!battle) return {};
  const BattleWait wait = battle_wait(guest, view.snapshot, *battle);
  return {{"proc", json_of(battle->proc)},
          {"phase", to_string(battle->phase)},
          {"frozen", wait.kind == BattleWait::Kind::Forever},
          {"why", battle_sentence(*battle, wait)},
          {"round", battle->round},
          {"rounds", array_of(battle->rounds, battle_round_json)},
          {"fighters", array_of(battle->fighters, fighter_json)},
          {"distance", json_of(battle->distance)},
          {"hp_bars", json_of(battle->hp_bars)},
          {"spell_active", json_of(battle->spell_active)},
          {"effects_in_flight", json_of(battle->effects_in_flight)}};
}

handlers::Result handlers::battle(Debugger& debugger, Arguments& arguments) {
  arguments.finish();
  const auto view = debugger.view();
  const std::string text = battle_text(*view);
  return result(text.empty() ? std::string(no_battle_text(view->guest())) + '\n' : text,
                {{"battle", battle_json(*view)}});
}

}  // namespace procscope
