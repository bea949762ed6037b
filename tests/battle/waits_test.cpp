// Battles that the vectors do not have.

#include <gtest/gtest.h>

#include "tests/battle/fake_battle.h"

namespace procscope::test {

namespace {

using WaitKind = BattleWait::Kind;

testing::AssertionResult says(const std::string& text, std::string_view part) {
  if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << text;
}

/// Both fighters are on C01 after a spell's hit.
void cast_spell(FakeBattle& game) {
  game.pose(0, 5, 36, 2, 1, 13);
  game.pose(1, 11, 12, 8, 1, 13);
  game.put(FakeBattle::kSpells, 0x16, 2);
  game.put(FakeBattle::kHpBars, 1);
  game.put(FakeBattle::kSpellActive, 1);
  game.start_named("efxHPBarColorChange");
  game.start_named("efxHPBar");
}

TEST(BattleState, StaleAnimsAreNoBattleOnceItsProcHasEnded) {
  FakeBattle game({{0, 6}});
  EXPECT_TRUE(decode_battle(game.guest()));
  game.end(game.proc);
  EXPECT_FALSE(decode_battle(game.guest()));
  // A new proc in that slot inherits the name.
  game.start(game.script({game.op("BLOCK"), game.op("END")}), Address(3));
  game.set(game.proc, game.profile.proc.name, game.text("ekrBattle").value());
  EXPECT_FALSE(decode_battle(game.guest()));
}

TEST(BattleState, PointersToTheWrongLayersAreNoBattle) {
  FakeBattle game({{0, 6}});
  game.put(Address(0x02000000), FakeBattle::back(0).value());
  EXPECT_FALSE(decode_battle(game.guest()));
}

TEST(BattleState, RoundsAndAnimationsAreFollowedToWhereAHackMovesThem) {
  FakeBattle game({{0, 6}});
  game.put(Address(0x08058A28), game.halfwords({0x0201, 6, 4, 9, 0xFFFF, 0xFFFF}).value());
  const Address table(0x08D00000);
  game.put(Address(0x08059BD8), table.value());
  game.put(Address(0x0203E182), 2, 2);
  game.put(table + 64, 0x6D6C7265);
  game.put(table + 76, game.memory.pointer(Address(0x0200005C)).value());

  const Battle battle = game.battle();
  ASSERT_EQ(battle.rounds.size(), 2U);
  EXPECT_EQ(describe(battle.rounds[0][0]), "critical attack, with pierce");
  EXPECT_EQ(describe(battle.rounds[1][1]), "missed attack");
  EXPECT_EQ(animation_label(battle.fighters[0]), "0x03 (erlm)");
  // The first entry does not have the right fighter's modes, so its name is not to be trusted.
  game.put(table, 0x6D6C7265);
  EXPECT_EQ(animation_label(game.battle().fighters[1]), "0x01");
}

TEST(BattleState, RetailVariablesAreNotReadWhereTheAnimsHaveMoved) {
  FakeBattle game({{0, 6}});
  game.pose(0, 1, 52, 0, 1, 13);
  for (std::uint32_t i = 0; i < 4 * Anim::kSize; i += 4) {
    game.put(Address(0x02030000) + i, game.memory.u32(FakeBattle::kPool + i).value());
  }
  for (std::uint32_t i = 0; i < 4; ++i)
    game.put(Address(0x02000000) + 4 * i, 0x02030000 + 0x48 * i);
  EXPECT_TRUE(game.battle().rounds.empty());
  EXPECT_FALSE(game.battle().hp_bars);
  EXPECT_TRUE(game.pass(700).empty());

  game.name(FakeBattle::kRounds, "gAnimRoundData");
  EXPECT_EQ(game.battle().rounds.size(), 1U);
}

TEST(BattleState, AReleaseWithNoNamesIsFoundByItsCallback) {
  FakeBattle game({{0, 6}}, {{1, "C03 F2 C1A C01 C06 C0D"}}, {}, "FE6J");
  game.end(game.proc);
  const Address proc = game.start(game.script({game.op("REPEAT", {0x08042C75})}), Address(3));
  game.set(proc, game.profile.proc.repeat, 0x08042C75);
  game.pose(0, 1, 20, 0, 1, 4);
  game.pose(1, 9, 16, 6, 1, 0);
  EXPECT_EQ(game.sentence(),
            "The battle is frozen in round 1: the attacker's mode 1 has no C04 or C05 before its "
            "C01. That is the animation, on the left. Put C04 just before the blow lands, or C05 "
            "for magic.");
}

TEST(BattleWaits, ASpellThatIsAliveIsWaitedForWhateverItsName) {
  FakeBattle game({{2, 8}});
  cast_spell(game);
  game.start(game.script({game.op("BLOCK")}, "CustomSpell"), Address(3));
  EXPECT_EQ(game.kind(), WaitKind::Effect);
  EXPECT_TRUE(says(game.sentence(),
                   "both fighters wait on C01 for spell 0x16, which is probably CustomSpell ("));
  EXPECT_EQ(game.pass(700).size(), 1U);
}

TEST(BattleWaits, ASpellThatHasEndedWithoutClearingItsFlagIsBlamed) {
  FakeBattle game({{2, 8}});
  cast_spell(game);
  EXPECT_EQ(game.kind(), WaitKind::Forever);
  EXPECT_TRUE(says(game.sentence(), "without clearing gEfxSpellAnimExists"));
  game.put(FakeBattle::kSpellActive, 0);
  game.put(FakeBattle::kInFlight, 1);
  EXPECT_TRUE(says(game.sentence(), "without counting gEfxBgSemaphore down"));
}

TEST(BattleWaits, AFighterThatLoopsWithTheC01PatchIsStillFrozen) {
  FakeBattle game({{2, 8}}, {{5, "C03 C07 F2 C05 F2 F2 85000601 F2 C06 F1 C0D"}});
  cast_spell(game);
  game.pose(1, 11, 16, 8, 1, 0);
  std::vector<std::string> found;
  while (game.frame < 610) {
    game.pose(0, 5, 24 + 12 * static_cast<std::uint32_t>(game.frame / 7 % 3), 2, 1, 13);
    found = game.pass(1);
  }
  ASSERT_EQ(found.size(), 1U);
  EXPECT_TRUE(says(found[0], "the attacker waits on C01 for spell 0x16, but no effect proc"));
}

TEST(BattleWaits, AQuoteIsNeverAFreeze) {
  FakeBattle game({{2, 8}});
  cast_spell(game);
  const Address quote = game.start(Address(0x08591AF8), Address(3));
  EXPECT_EQ(game.kind(), WaitKind::Quote);
  EXPECT_TRUE(game.pass(1500).empty());
  game.end(quote);
  EXPECT_TRUE(game.pass(500).empty());
  EXPECT_EQ(game.pass(200).size(), 1U);
}

TEST(BattleWaits, TheScreensBeforeAndAfterTheRoundsAreNeverAFreeze) {
  FakeBattle game({{0, 6}});
  EXPECT_TRUE(game.pass(700).empty());
  EXPECT_EQ(game.sentence(), "The battle has not begun its first round.");
  game.pose(0, 9, 16, 6, 1, 0);
  game.put(FakeBattle::kDistance, 3, 2);
  game.put(FakeBattle::kDone, 1);
  EXPECT_TRUE(game.pass(700).empty());
  EXPECT_EQ(game.sentence(), "The battle has played its last round.");
}

TEST(BattleWaits, AModeThatIsLongButGoesOnIsNoFreeze) {
  FakeBattle game({{0, 6}}, {{1, "F248 F248 F248 F248 C04 C1A C01 C0D"}});
  game.pose(1, 9, 12, 6, 1, 4);
  for (std::uint32_t frames = 0; frames < 4 * 248; ++frames) {
    game.pose(0, 1, 12 + 12 * (frames / 248), 0, 1, 4);
    game.put(FakeBattle::front(0) + 0x06, 248 - frames % 248, 2);
    ASSERT_TRUE(game.pass(1).empty());
  }
}

TEST(BattleWaits, AGameThatHasStoppedRunningItsAnimsIsNotBlamedOnThem) {
  FakeBattle game({{0, 6}});
  game.pose(0, 1, 8, 0, 1, 4);
  game.pose(1, 9, 12, 6, 1, 4);
  EXPECT_TRUE(game.pass(700).empty());
}

TEST(BattleWaits, TheBackLayerMayStillEndTheRound) {
  FakeBattle game({{0, 6}}, {{1, "C03 F2 C01 C06 C0D"}});
  game.pose(0, 1, 16, 0, 1, 4);
  game.pose(1, 9, 12, 6, 1, 4);
  EXPECT_EQ(game.kind(), WaitKind::Forever);
  game.place(FakeBattle::back(0), game.mode(0, 2), 8);
  EXPECT_EQ(game.kind(), WaitKind::Nothing);
}

TEST(BattleWaits, AMissingHitFreezesTheLastRoundToo) {
  FakeBattle game({{1, 6}}, {{3, "C03 C04 F1 C01 C06 C0D"}});
  game.pose(0, 9, 16, 6, 1, 0);
  game.pose(1, 9, 12, 6, 1, 4);
  game.put(FakeBattle::kDone, 1);
  EXPECT_TRUE(says(game.sentence(), "the attacker's mode 3 has no C1A or C08 to C0C"));
}

TEST(BattleWaits, ASpellThatNeverHitsIsBlamedAndNotTheMode) {
  FakeBattle game({{2, 8}});
  game.put(FakeBattle::kSpells, 0x50, 2);
  game.pose(0, 11, 16, 8, 1, 0);
  game.pose(1, 11, 12, 8, 1, 4);
  EXPECT_TRUE(says(game.sentence(), "mode 5 starts spell 0x50 with C05, but that has not dealt"));
}

TEST(BattleWaits, AnEffectThatHasStoppedAFighterIsNamed) {
  FakeBattle game({{0, 6}});
  game.pose(0, 1, 8, 0, 1, 4);
  game.put(FakeBattle::front(0), 9, 2);
  const Address effect = game.start_named("efxSkillCommonBG");
  EXPECT_TRUE(says(game.sentence(), "that stopped it, which is probably efxSkillCommonBG"));
  game.end(effect);
  EXPECT_EQ(game.kind(), WaitKind::Forever);
}

TEST(BattleWaits, ACommandWhoseEffectHasGoneIsNamed) {
  FakeBattle game({{0, 6}});
  game.pose(0, 1, 0, 0, 1, 0x24);
  EXPECT_TRUE(says(game.sentence(), "the attacker waits on C03 for its effect, but no effect"));
}

TEST(BattleWaits, AModeWithNoStopIsNamed) {
  FakeBattle game({{9, 4}}, {{12, "F1"}});
  game.put(game.mode(0, 12) + 12, 0);
  game.pose(0, 12, 4000, 9, 1, 4);
  game.put(FakeBattle::front(0) + 0x06, 0, 2);
  EXPECT_TRUE(says(game.sentence(), "the attacker's mode 12 has no STOP"));
}

}  // namespace

}  // namespace procscope::test
