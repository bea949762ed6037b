#include "engines/battle/engine.h"

#include <algorithm>

#include "decode/script.h"
#include "engines/battle/anim.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// What is known of a retail cartridge. Zero is unknown.
struct BattleRelease {
  std::string_view game_code;
  /// The battle proc's callback during the rounds. FE6 and FE7J give their procs no names.
  std::uint32_t rounds_callback;
  std::uint32_t pool, done_flags, quote_script;
};

constexpr auto kBattleReleases = std::to_array<BattleRelease>({
    {"BE8E", 0x0805046C, 0x02028F78, 0x0201FB04, 0x08591AF8},
    {"BE8J", 0x080511E0, 0x02028F74, 0x0201FB04, 0x085B98D8},
    {"AE7E", 0x0804B858, 0x02028E78, 0, 0},
    {"AE7J", 0x0804C034, 0x02028E6C, 0x0201FAF8, 0},
    {"AFEJ", 0x08042C74, 0, 0, 0},
});

constexpr Address kRetailAnims(0x02000000);
constexpr std::uint32_t kPoolSlots = 50;

const BattleRelease* battle_release(const Profile& profile) {
  const auto* found =
      std::ranges::find(kBattleReleases, profile.game_code, &BattleRelease::game_code);
  return found != kBattleReleases.end() ? found : nullptr;
}

/// The first fighter's Anim, if the four pointers are as a battle sets them. A unit that acts
/// alone leaves the other side's pair null.
Address first_fighter(const Memory& memory, Address anims) {
  Address first;
  for (std::uint32_t i = 0; i < 4; ++i) {
    const Address address = memory.pointer(anims + 4 * i);
    if (!address && !memory.pointer(anims + 4 * (i ^ 1U))) continue;
    const std::optional<Anim> anim = decode_anim(memory, address);
    if (!anim || anim->is_back() != (i % 2 == 1) || anim->is_right() != (i >= 2)) return {};
    if (!first) first = address;
    if ((std::max(address, first) - std::min(address, first)) % Anim::kSize != 0) return {};
  }
  return first;
}

/// Hacks move the rounds and the animation table, and then patch the pointers in the game's code.
void follow_fe8u_constants(const Memory& memory, BattleEngine& engine) {
  for (const auto& [constant, address] :
       {std::pair(0x08058A28U, &engine.rounds), std::pair(0x08059BD8U, &engine.animation_table)}) {
    const Address moved = memory.pointer(Address(constant));
    if (moved && moved.value() % 2 == 0 && memory.contains(moved)) *address = moved;
  }
}

BattleEngine retail_battle_engine(const BattleRelease& release) {
  BattleEngine engine;
  if (release.game_code == "BE8E") {
    engine = {.rounds = Address(0x0203E12A),
              .distance = Address(0x0203E120),
              .hp_bars = Address(0x02017728),
              .spell_active = Address(0x0201772C),
              .effects_in_flight = Address(0x0201774C),
              .axe_is_back = Address(0x02017758),
              .spell_numbers = Address(0x0203E118),
              .animation_numbers = Address(0x0203E182),
              .animation_table = Address(0x08C00008),
              .mode_tables = {Address(0x0200005C), Address(0x02000060)},
              .scripts = {Address(0x0200F1C8), Address(0x02011BC8)}};
  }
  engine.done_flags = Address(release.done_flags);
  engine.quote_script = Address(release.quote_script);
  return engine;
}

void take_battle_symbols(const SymbolTable& symbols, BattleEngine& engine) {
  const std::initializer_list<std::pair<std::string_view, Address*>> names = {
      {"gBanimDoneFlag", &engine.done_flags},
      {"gAnimRoundData", &engine.rounds},
      {"gEkrDistanceType", &engine.distance},
      {"gEkrHpBarCount", &engine.hp_bars},
      {"gEfxSpellAnimExists", &engine.spell_active},
      {"gEfxBgSemaphore", &engine.effects_in_flight},
      {"gEfxTeonoState", &engine.axe_is_back},
      {"gEkrSpellAnimIndex", &engine.spell_numbers},
      {"gBanimIdx", &engine.animation_numbers},
      {"banim_data", &engine.animation_table},
      {"gpBanimModesLeft", &engine.mode_tables.front()},
      {"gpBanimModesRight", &engine.mode_tables.back()},
      {"gBanimScrLeft", &engine.scripts.front()},
      {"gBanimScrRight", &engine.scripts.back()},
      {"ProcScr_BattleEventEngine", &engine.quote_script}};
  for (const auto& [name, address] : names) {
    if (const Symbol* symbol = symbols.find(name)) *address = symbol->address;
  }
}

}  // namespace

std::optional<BattleEngine> find_battle_engine(const Guest& guest) {
  const Symbol* named = guest.symbols.find("gAnims");
  const Address anims = named != nullptr ? named->address : kRetailAnims;
  const Address fighter = first_fighter(guest.memory, anims);
  if (!fighter) return std::nullopt;

  const BattleRelease* release = battle_release(guest.profile);
  const bool retail =
      release != nullptr &&
      AddressRange{Address(release->pool), kPoolSlots * Anim::kSize}.index_of(fighter, Anim::kSize);
  BattleEngine engine = retail ? retail_battle_engine(*release) : BattleEngine();
  engine.anims = anims;
  take_battle_symbols(guest.symbols, engine);
  // These come last, because a hack's symbols often include the retail game's.
  if (retail && release->game_code == "BE8E") follow_fe8u_constants(guest.memory, engine);
  return engine;
}

Address find_battle_proc(const Guest& guest) {
  constexpr std::string_view kName = "ekrBattle";
  const Profile& profile = guest.profile;
  if (!profile.thumb) return {};
  const BattleRelease* release = battle_release(profile);
  for (std::uint32_t slot = 0; slot < profile.proc.slots; ++slot) {
    const Address proc = profile.slot_address(slot);
    const Address script = profile.proc.script.pointer(guest.memory, proc);
    if (!script) continue;
    const Address callback = profile.code_address(profile.proc.repeat.pointer(guest.memory, proc));
    if (release != nullptr && callback.value() == release->rounds_callback &&
        profile.location(Site::ProcRun).origin != Origin::Discovered &&
        !script_name_address(guest, script)) {
      return proc;
    }
    // The name field is quick to test, but it may be left over from a dead proc.
    const Address name = profile.proc.name.pointer(guest.memory, proc);
    if (as_text(guest.memory.bytes(name, kName.size())) == kName &&
        script_name(guest, script) == kName) {
      return proc;
    }
  }
  return {};
}

bool knows_battle_quotes(const Profile& profile) {
  const BattleRelease* release = battle_release(profile);
  return release != nullptr && release->quote_script != 0;
}

}  // namespace procscope
