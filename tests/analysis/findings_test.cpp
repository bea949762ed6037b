// The demos show each rule on a running game. Here are the edges, and the poorer Targets.

#include <gtest/gtest.h>

#include <algorithm>

#include "tests/analysis/stage.h"

namespace procscope::test {
namespace {

using enum EventKind;
using Found = std::vector<std::string>;

void fill_pool(Stage& game, std::uint32_t count) {
  const Address spark = game.idle_script("Spark");
  while (game.tracker.alive_count() < count) game.begin(spark);
}

TEST(Findings, OnlyWhatATargetCanTellIsActive) {
  const auto inactive = [](const Stage& game) {
    Found names;
    for (const FindingKind& kind : finding_kinds()) {
      if (kind.name.starts_with("event-")) continue;
      if (std::ranges::count(game.findings.active_kinds(), kind.name) == 0)
        names.emplace_back(kind.name);
    }
    return names;
  };
  EXPECT_EQ(inactive(Stage()), Found());
  EXPECT_EQ(inactive(Stage("FE9U", kDispatchEvents)),
            (Found{"ap-overflow", "ap-leak", "ap-bad-animation", "stale-end", "battle-freeze"}));
  EXPECT_EQ(inactive(Stage("FE8U", kSnapshotEvents)),
            (Found{"ap-overflow", "ap-leak", "stale-end", "end-dead-proc", "script-loop",
                   "battle-freeze"}));
}

TEST(Findings, AGuestWithItsOwnPaceIsHeldOnlyBetweenFrames) {
  EXPECT_EQ(Stage("FE9U", kDispatchEvents).findings.events_with_memory(), EventMask{FrameEnd});
}

TEST(Findings, RepeatsAreCountedAndMemoryIsBounded) {
  Stage game;
  for (std::uint32_t i = 0; i < 3000; ++i) {
    game.send({.kind = EndCall, .proc = Address(5), .caller = Address(0x08000100 + i % 1000 * 2)});
  }
  EXPECT_EQ(game.findings.all().size(), 32);
  EXPECT_EQ(game.findings.all()[0].count, 3);
  EXPECT_EQ(game.found()[0], "error end-dead-proc in frame 0");
}

TEST(Findings, ACopyGoesItsOwnWay) {
  Stage game;
  const Address script = game.idle_script("Popup");
  const Address place(0x02000100);
  const Address popup = game.begin(script);
  const Findings before = game.findings;
  game.send({.kind = PointerStore, .proc = popup, .address = place});
  const Findings after = game.findings;
  game.finish(popup);
  game.begin(script);

  for (const Findings* copy : {&before, &after}) {
    game.findings = *copy;
    game.send({.kind = EndCall, .proc = popup, .address = place});
    EXPECT_EQ(game.found(), copy == &after ? Found{"error stale-end in frame 0"} : Found());
  }
}

TEST(PoolRules, PressureBeginsAt85PercentAndOverflowPastTheLastSlot) {
  Stage game;
  fill_pool(game, 54);
  EXPECT_EQ(game.found(), Found());
  EXPECT_EQ(game.inspected(), Found());
  fill_pool(game, 64);
  EXPECT_EQ(game.found(), Found{"warning pool-pressure in frame 0"});
  EXPECT_EQ(game.inspected(), Found{"warning pool-pressure"});
  game.send({.kind = StartCall, .address = game.idle_script("Last")});
  ASSERT_EQ(game.found().back(), "error pool-overflow in frame 0");
  EXPECT_NE(game.findings.all().back().message.find("holds 64 of Spark"), std::string::npos);

  game.put(game.profile.at(Site::FreeTop), game.profile.at(Site::FreeList).value() + 4 * 65);
  EXPECT_EQ(game.inspected().front(), "error pool-overflow");
}

TEST(PoolRules, Fe9MakesRoomByEndingADiscardableProc) {
  Stage game("FE9U", kDispatchEvents);
  fill_pool(game, 256);
  const Address spare = game.profile.slot_address(9);
  const Address script = game.idle_script("New");
  game.set(spare, game.profile.proc.flags, game.profile.proc.discardable_flag);
  game.send({.kind = StartCall, .address = script});
  game.finish(spare);
  game.begin(script);
  EXPECT_EQ(game.found(), Found{"warning pool-pressure in frame 0"});
  game.send({.kind = StartCall, .address = script});
  EXPECT_EQ(game.found().back(), "error pool-overflow in frame 0");
}

TEST(EndRules, ANullProcAndTheSweepByMarkAreNoFindingsButAKeptPointerIs) {
  Stage game;
  const Address proc = game.begin(game.idle_script("Unit"));
  game.put(proc + 0x26, 1, 1);
  game.finish(proc);
  game.send({.kind = EndCall});
  game.send({.kind = EndCall, .proc = proc});
  game.pass(1);
  EXPECT_EQ(game.found(), Found());
  game.send({.kind = EndCall, .proc = proc, .address = Address(0x02000100)});
  EXPECT_EQ(game.found(), Found{"warning end-dead-proc in frame 1"});
}

TEST(EndRules, APointerThatWasSetAgainIsNotStale) {
  Stage game;
  const Address script = game.idle_script("Popup");
  const Address place(0x02000100);
  for (int i = 0; i < 2; ++i) {
    const Address popup = game.begin(script);
    game.send({.kind = PointerStore, .proc = popup, .address = place});
    game.send({.kind = EndCall, .proc = popup, .address = place});
    game.finish(popup);
  }
  EXPECT_EQ(game.found(), Found());
}

TEST(LinkRules, ASlotThatIsFreeTwiceHasToStaySoForAFrame) {
  Stage game("FE8U", kSnapshotEvents);
  const Address first_free = game.profile.at(Site::FreeList);
  const auto flicker = [&](Frame frames) {
    game.put(first_free, game.profile.slot_address(5).value());
    game.pass(frames);
    Found inspected = game.inspected();
    game.put(first_free, game.profile.slot_address(0).value());
    game.pass(1);
    return inspected;
  };
  EXPECT_EQ(flicker(1), Found{"error double-free"});
  EXPECT_EQ(game.found(), Found());
  flicker(5);
  EXPECT_EQ(game.found(), Found{"error double-free in frame 3"});
  EXPECT_EQ(game.findings.all()[0].count, 1);
}

TEST(LinkRules, AProcCutOffByAWriteIsAnOrphanOnceTwoSweepsHaveSeenIt) {
  Stage game;
  const Address parent = game.begin(game.idle_script("Parent"));
  const Address child = game.begin(game.idle_script("Child"), parent);
  game.begin(game.idle_script("Grandchild"), child);
  game.set(parent, game.profile.proc.child, 0);
  game.pass(1);
  game.set(parent, game.profile.proc.child, child.value());
  game.pass(100);
  EXPECT_EQ(game.found(), Found());

  game.set(parent, game.profile.proc.child, 0);
  game.pass(200);
  EXPECT_EQ(game.found(), Found{"warning orphan in frame 150"});
  EXPECT_EQ(game.findings.all()[0].proc, child);
  EXPECT_EQ(game.inspected(), Found{"warning orphan"});
}

TEST(ScriptRules, AGotoSearchesTheScriptThatTheProcHasNow) {
  Stage game("FE9U", kDispatchEvents);
  const Address proc = game.begin(game.idle_script("First"));
  const Address second = game.script(
      {game.op("Label", {1}), game.op("Goto", {0x101}), game.op("Goto", {2}), game.op("End")});
  game.set(proc, game.profile.proc.script, second.value());
  game.dispatch(proc, 4);
  EXPECT_EQ(game.found(), Found());
  game.dispatch(proc, 8);
  EXPECT_EQ(game.found(), Found{"error missing-label in frame 0"});
  EXPECT_EQ(game.inspected(), Found{"error missing-label"});
}

TEST(ScriptRules, AHeldCursorMayLiePastItsScriptButAFreeOneMayNot) {
  Stage game("FE8U", kSnapshotEvents);
  const Address script = game.script({game.op("REPEAT", {game.routine().value()}), {0x1234, 0}});
  const Address proc = game.begin(script);
  game.set(proc, game.profile.proc.cursor, script.value() + 8);
  game.set(proc, game.profile.proc.repeat, game.memory.pointer(script + 4).value());
  EXPECT_EQ(game.inspected(), Found());
  game.set(proc, game.profile.proc.repeat, 0);
  EXPECT_EQ(game.inspected(), Found{"error bad-opcode"});
  game.set(proc, game.profile.proc.cursor, 0x12345678);
  game.pass(61);
  EXPECT_EQ(game.found(), Found{"error bad-opcode in frame 30"});
}

TEST(ScriptRules, ArmCodeNeedsNoThumbBitAndNullClearsACallback) {
  Stage game;
  const Address arm = game.words({0xE92D4010});
  const Address thumb = game.words({0x1C04B510});
  const Address proc =
      game.begin(game.script({game.op("CALL", {arm.value()}), game.op("SET_END_CB", {0}),
                              game.op("CALL", {thumb.value() + 1}), game.op("END")}));
  for (const std::uint32_t offset : {0U, 8U, 16U}) game.dispatch(proc, offset);
  EXPECT_EQ(game.found(), Found());

  game.set(proc, game.profile.proc.repeat, thumb.value());
  game.send({.kind = Callback, .proc = proc, .address = thumb});
  EXPECT_EQ(game.found(), Found{"error bad-callback in frame 0"});
  EXPECT_EQ(game.inspected(), Found{"error bad-callback"});
}

TEST(HangRules, ACircleIsADeadlockAfter600FramesAndNotBefore) {
  for (const Frame lasting : {Frame{600}, Frame{601}}) {
    Stage game;
    const Address script = game.idle_script("Scene");
    const Address scene = game.begin(script);
    game.pass(7);
    const Address text =
        game.block(scene, game.script({game.op("WHILE_EXISTS", {script.value()})}));
    game.dispatch(text);
    EXPECT_EQ(game.inspected(), Found{"warning deadlock"});
    game.pass(lasting);
    game.finish(text);
    game.pass(60);
    EXPECT_EQ(game.found(), lasting == 600 ? Found() : Found{"error deadlock in frame 607"});
  }
}

TEST(HangRules, ALockThatLastsForEverIsNoFindingButOneBelowZeroIs) {
  Stage game("FE9U", kDispatchEvents);
  const Address proc = game.begin(game.idle_script("Top"));
  game.set(proc, game.profile.proc.lock, 3);
  game.pass(700);
  EXPECT_EQ(game.found(), Found());
  game.set(proc, game.profile.proc.lock, 0xFF);
  game.pass(5);
  EXPECT_EQ(game.found(), Found{"warning lock-underflow in frame 700"});
  EXPECT_EQ(game.findings.all()[0].count, 1);
}

TEST(HangRules, ManyInstructionsAreALoopOnlyIfTheyComeWithNoRest) {
  Stage game("FE9U", kDispatchEvents);
  const Address proc =
      game.begin(game.script({game.op("Label", {0}), game.op("Goto", {0}), game.op("End")}));
  const auto spin = [&](std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; ++i) game.dispatch(proc, i % 2 * 4);
  };
  spin(15000);
  game.pass(2);
  spin(15000);
  EXPECT_EQ(game.found(), Found());
  spin(15000);
  EXPECT_EQ(game.found(), Found{"error script-loop in frame 2"});
}

TEST(HangRules, ACallbackThatNeverReturnsIsNamed) {
  Stage game;
  const Address proc = game.begin(game.idle_script("Save"));
  game.send({.kind = Callback, .proc = proc, .address = game.routine("Save_Wait") - 1});
  game.pass(700);
  ASSERT_EQ(game.found(), Found{"warning script-loop in frame 599"});
  EXPECT_NE(game.findings.all()[0].message.find("Save_Wait"), std::string::npos);
}

/// One frame, and two animations, of which the second shows frame 3.
Address create_ap(Stage& game) {
  const Address definition =
      game.halfwords({4, 14, 2, 1, 0, 0, 0, 4, 12, 1, 0, 0, 0xFFFF, 1, 3, 0, 0xFFFF});
  const Address ap = game.profile.ap_address(0);
  game.put(ap, definition.value());
  game.put(ap + 4, definition.value() + 4);
  game.put(ap + 8, definition.value() + 18);
  game.put(ap + 0xC, definition.value() + 18);
  game.put(ap + 0x10, definition.value() + 6);
  game.send({.kind = ApCreate, .ap = ap, .address = definition});
  return ap;
}

TEST(ApRules, AFramePastItsTableIsABadAnimationOnceItIsPlayed) {
  Stage game;
  const Address ap = create_ap(game);
  EXPECT_EQ(game.found(), Found());
  EXPECT_EQ(game.inspected(), Found());
  game.send({.kind = ApSwitch, .ap = ap, .value = 1});
  ASSERT_EQ(game.found(), Found{"error ap-bad-animation in frame 0"});
  EXPECT_NE(game.findings.all()[0].message.find("shows frame 3"), std::string::npos);
  game.put(ap + 8, 0x08000200);
  EXPECT_EQ(game.inspected(), Found{"error ap-bad-animation"});
}

TEST(ApRules, AnApThatIsNotDrawnLeaksOnlyWhenItsOwnerEnds) {
  Stage game;
  const Address owner = game.begin(game.idle_script("Owner"));
  game.send({.kind = Callback, .proc = owner});
  create_ap(game);
  game.send({.kind = Return});
  game.pass(700);
  EXPECT_EQ(game.found(), Found());
  game.finish(owner);
  game.pass(5);
  EXPECT_EQ(game.found(), Found{"warning ap-leak in frame 700"});
}

}  // namespace
}  // namespace procscope::test
