// A battle's memory, which may be corrupt.

#include "engines/battle/wording.h"
#include "guest/text.h"
#include "tests/battle/fake_battle.h"
#include "tests/fuzz/fuzz_target.h"

namespace procscope::test {

namespace {

/// The input is a list of writes of four bytes each: a place (2), and a value (2).
void run_battle(FuzzInput input) {
  constexpr auto kPlaces = std::to_array<AddressRange>({
      {FakeBattle::kPool, 2 * Anim::kSize},
      {FakeBattle::kPool + 2 * Anim::kSize, 2 * Anim::kSize},
      {Address(0x02000000), 0x64},
      {Address(0x0200F1C8), 0x100},
      {Address(0x02011BC8), 0x100},
      {FakeBattle::kHpBars, 0x34},
      {FakeBattle::kDone, 8},
      {FakeBattle::kSpells, 0x70},
  });
  FakeBattle game({{0, 6}, {4, 9}});
  game.pose(0, 1, 52, 0, 1, 4);
  game.pose(1, 9, 12, 6, 1, 4);
  game.start_named("efxHPBar");
  for (; input.size() >= 4; input = input.subspan(4)) {
    const AddressRange range = kPlaces[input[0] % kPlaces.size()];
    const bool half = input[0] >= 0x80;
    game.put(range.start + input[1] % range.size, input[2] + (half ? input[3] * 0x100U : 0),
             half ? 2 : 1);
  }

  const std::optional<Battle> battle = decode_battle(game.guest());
  if (!battle) return;
  require(!battle->fighters.empty(), "a battle has a fighter");
  std::string shown = game.sentence();
  for (const Fighter& fighter : battle->fighters) {
    for (const auto& fact : fighter_facts(fighter)) shown += fact.second;
  }
  require(printable(shown) == shown, "what is shown has no control code");
}

std::vector<std::string> battle_seeds() {
  using namespace std::string_literals;
  // No C04; waiting for the HP bar; a round ahead; and a timer of 0.
  return {""s, "\0\x10\x0D\0\5\0\1\0"s, "\0\x0E\2\0\0\x12\6\0"s, "\1\6\0\0"s};
}

}  // namespace

FuzzTarget battle_target() { return {"battle", run_battle, battle_seeds}; }

}  // namespace procscope::test
