#include "engines/battle/state.h"

#include <algorithm>

#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

struct RoundRow {
  std::uint32_t mode;
  std::string_view name;
};

/// By type.
constexpr auto kRoundRows = std::to_array<RoundRow>({
    {1, "attack"},
    {3, "critical attack"},
    {5, "ranged attack"},
    {6, "ranged critical attack"},
    {7, "dodge"},
    {8, "ranged dodge"},
    {9, "stand"},
    {10, "stand idle"},
    {11, "stand far off"},
    {12, "missed attack"},
});

std::optional<std::uint32_t> battle_variable(const Memory& memory, Address array,
                                             std::uint32_t size, std::uint32_t index = 0) {
  return array ? memory.read(array + index * size, size) : std::nullopt;
}

std::optional<FighterLayer> decode_layer(const Memory& memory, Address address) {
  const std::optional<Anim> anim = decode_anim(memory, address);
  if (!anim) return std::nullopt;
  FighterLayer layer{*anim, decode_anim_script(memory, anim->start)};
  layer.index = current_anim_instruction(*anim, layer.script);
  return layer;
}

std::vector<Address> decode_modes(const Memory& memory, Address table, Address script) {
  constexpr std::uint32_t kModes = 12;
  if (!table || !script || !memory.contains(table, 4 * kModes)) return {};
  std::vector<Address> modes(kModes);
  for (std::uint32_t i = 0; i < kModes; ++i)
    modes[i] = script + memory.pointer(table + 4 * i).value();
  return modes;
}

/// The name is used only if the table's entry points at the modes that the fighter is playing.
std::string animation_name(const Memory& memory, Address table, std::uint32_t index,
                           Address modes) {
  constexpr std::uint32_t kEntrySize = 32, kNameSize = 12;
  const Address entry = table + index * kEntrySize;
  if (!table || !modes || memory.pointer(entry + kNameSize) != modes) return {};
  const std::string_view name = as_text(memory.bytes(entry, kNameSize));
  return printable(name.substr(0, name.find('\0')));
}

std::optional<Fighter> decode_fighter(const Memory& memory, const BattleEngine& engine,
                                      std::uint32_t side) {
  auto front = decode_layer(memory, memory.pointer(engine.anims + 8 * side));
  auto back = decode_layer(memory, memory.pointer(engine.anims + 8 * side + 4));
  if (!front || !back) return std::nullopt;

  Fighter fighter{side, std::move(*front), std::move(*back)};
  const Address modes(battle_variable(memory, engine.mode_tables.at(side), 4).value_or(0));
  fighter.modes = decode_modes(memory, modes, engine.scripts.at(side));
  fighter.spell = battle_variable(memory, engine.spell_numbers, 2, side);
  if (const auto done = battle_variable(memory, engine.done_flags, 4, side)) {
    fighter.done = *done != 0;
  }
  if (const auto index = battle_variable(memory, engine.animation_numbers, 2, side)) {
    fighter.animation = *index + 1;
    fighter.animation_name = animation_name(memory, engine.animation_table, *index, modes);
  }
  return fighter;
}

std::vector<std::array<RoundType, 2>> decode_rounds(const Memory& memory, Address array) {
  constexpr std::uint32_t kMost = 64, kEnd = 0xFFFF;
  std::vector<std::array<RoundType, 2>> rounds;
  for (std::uint32_t i = 0; i < kMost; ++i) {
    const std::uint32_t left = battle_variable(memory, array, 2, 2 * i).value_or(kEnd);
    const std::uint32_t right = battle_variable(memory, array, 2, 2 * i + 1).value_or(kEnd);
    if (left == kEnd || right == kEnd) return rounds;
    rounds.push_back({{{static_cast<std::uint16_t>(left)}, {static_cast<std::uint16_t>(right)}}});
  }
  // There is no terminator, so this is not the array of rounds.
  return {};
}

Battle::Phase phase_of(const Battle& battle) {
  constexpr std::uint32_t kAlone = 3, kPromotion = 4;
  // The done flags are the last battle's until the first round begins.
  if (battle.round == 0) return Battle::Phase::Starting;
  const auto done = std::ranges::count(battle.fighters, std::optional(true), &Fighter::done);
  const bool over = battle.distance == kPromotion ||
                    done >= (battle.distance == kAlone ? 1 : std::ssize(battle.fighters));
  return over ? Battle::Phase::Over : Battle::Phase::Rounds;
}

}  // namespace

std::uint32_t RoundType::mode() const {
  return type() < kRoundRows.size() ? kRoundRows[type()].mode : 0;
}

std::string describe(RoundType round) {
  constexpr auto kFlags = std::to_array<std::pair<unsigned, std::string_view>>({
      {0x200, "pierce"},
      {0x400, "great shield"},
      {0x800, "sure shot"},
      {0x1000, "silencer"},
      {0x2000, "poison"},
      {0x8000, "devil"},
  });
  std::string text = round.mode() != 0 ? std::string(kRoundRows[round.type()].name)
                                       : fmt::format("type {}", round.type());
  for (const auto& [bit, name] : kFlags) {
    if ((round.value & bit) != 0) text += fmt::format(", with {}", name);
  }
  return text;
}

std::string animation_label(const Fighter& fighter) {
  if (!fighter.animation) return {};
  if (fighter.animation_name.empty()) return fmt::format("0x{:02X}", *fighter.animation);
  return fmt::format("0x{:02X} ({})", *fighter.animation, fighter.animation_name);
}

std::string_view to_string(Battle::Phase phase) {
  constexpr std::array<std::string_view, 3> kNames = {"starting", "rounds", "over"};
  return kNames[static_cast<std::size_t>(phase)];
}

std::optional<Battle> decode_battle(const Guest& guest) {
  const Memory& memory = guest.memory;
  const std::optional<BattleEngine> engine = find_battle_engine(guest);
  const Address proc = engine ? find_battle_proc(guest) : Address();
  if (!engine || !proc) return std::nullopt;

  Battle battle{.proc = proc,
                .rounds = decode_rounds(memory, engine->rounds),
                .distance = battle_variable(memory, engine->distance, 2),
                .hp_bars = battle_variable(memory, engine->hp_bars, 4),
                .spell_active = battle_variable(memory, engine->spell_active, 4),
                .effects_in_flight = battle_variable(memory, engine->effects_in_flight, 4),
                .axe_is_back = battle_variable(memory, engine->axe_is_back, 4),
                .quote_script = engine->quote_script};
  for (std::uint32_t side = 0; side < 2; ++side) {
    std::optional<Fighter> fighter = decode_fighter(memory, *engine, side);
    if (!fighter) continue;
    battle.round = std::max<std::uint32_t>(battle.round, fighter->front.anim.rounds_begun);
    battle.fighters.push_back(std::move(*fighter));
  }
  battle.phase = phase_of(battle);
  return battle;
}

}  // namespace procscope
