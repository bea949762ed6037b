#include "explain/bottlenecks.h"

#include <gtest/gtest.h>

#include "tests/analysis/stage.h"

namespace procscope::test {
namespace {

Wait ask(const Stage& game, Address proc, bool with_history = true) {
  const Snapshot snapshot = with_history ? game.snapshot() : decode_snapshot(game.guest());
  const Guest guest = game.guest();
  return why({guest, snapshot, with_history ? &game.tracker : nullptr, game.frame},
             *snapshot.proc_at(proc));
}

std::string briefly(const Stage& game, Address proc) {
  const Snapshot snapshot = game.snapshot();
  const Guest guest = game.guest();
  return why_briefly({guest, snapshot, &game.tracker, game.frame}, *snapshot.proc_at(proc));
}

std::vector<Bottleneck> bottlenecks_of(const Stage& game) {
  const Snapshot snapshot = game.snapshot();
  const Guest guest = game.guest();
  return bottlenecks({guest, snapshot, &game.tracker, game.frame});
}

/// Carries out a proc's first instruction, which leaves it with a repeat callback.
void repeat(Stage& game, Address proc, Address callback) {
  game.dispatch(proc);
  const Address script = game.profile.proc.script.pointer(game.memory, proc);
  game.set(proc, game.profile.proc.cursor,
           decode_instruction(game.guest(), script).value().next().value());
  game.set(proc, game.profile.proc.repeat, callback.value());
}

struct WhyOfAFade : testing::Test {
  WhyOfAFade() {
    game.pass(310);
    fade = game.block(battle,
                      game.script({game.op("REPEAT", {loop.value()}), game.op("END")}, "Fade"));
    repeat(game, fade, loop);
    game.pass(1204);
  }
  Stage game;
  Address loop = game.routine("Fade_Loop");
  Address battle = game.begin(game.idle_script("Battle"));
  Address fade;
};

TEST_F(WhyOfAFade, FollowsTheChainToItsRootAndSaysSinceWhen) {
  const Wait wait = ask(game, battle);
  EXPECT_EQ(wait.sentence,
            "Battle is blocked by its child Fade (#2), which has repeated Fade_Loop for 1,204 "
            "frames, since frame 310.");
  EXPECT_EQ(wait.chain, (std::vector{battle, fade}));
  EXPECT_FALSE(wait.circular);
  EXPECT_EQ(briefly(game, battle), "blocked by Fade");
}

TEST_F(WhyOfAFade, ASingleSnapshotIsEnough) {
  EXPECT_EQ(ask(game, battle, false).sentence,
            "Battle is blocked by its child Fade (0x02024ED4), which repeats Fade_Loop until that "
            "breaks.");
}

TEST_F(WhyOfAFade, NamesTheCallbackThatIsSetAndNotTheScripts) {
  EXPECT_EQ(briefly(game, fade), "");
  game.set(fade, game.profile.proc.repeat, game.routine("Fade_Hold").value());
  EXPECT_EQ(briefly(game, fade), "repeats Fade_Hold");
  EXPECT_TRUE(ask(game, fade)
                  .sentence.starts_with(
                      "Fade repeats Fade_Hold, which game code put in place of Fade_Loop"));
}

TEST_F(WhyOfAFade, TheProcThatMostWaitOnComesFirst) {
  const Address script = game.profile.proc.script.pointer(game.memory, battle);
  const Address menu = game.begin(game.idle_script("Menu"), Address(1));
  const Address prompt = game.block(menu, game.idle_script("Prompt"));
  const Address map = game.begin(game.script({game.op("WHILE_EXISTS", {script.value()})}, "Map"));

  const auto found = bottlenecks_of(game);
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0].proc, fade);
  EXPECT_EQ(found[0].waiters, (std::vector{battle, map}));
  EXPECT_TRUE(found[0].sentence.starts_with("Fade (#2) holds up Battle and Map. It has repeated"));
  EXPECT_EQ(found[1].proc, prompt);
}

TEST(Why, ALockWithNoChildNamesWhoTookIt) {
  Stage game;
  const Address locker = game.routine("Menu_Open") - 1;
  const Address wind = game.begin(game.idle_script("Wind"));
  const Address menu = game.begin(game.idle_script("Menu"));
  game.pass(7);
  game.set(wind, game.profile.proc.lock, 1);
  game.send({.kind = EventKind::Callback, .proc = menu, .address = locker});
  game.send({.kind = EventKind::Lock, .proc = wind, .value = 1, .caller = locker + 4});
  game.send({.kind = EventKind::Return});
  EXPECT_EQ(ask(game, wind).sentence,
            "Wind is locked with no blocking child: Menu_Open+0x4 in the turn of Menu (#2) locked "
            "it in frame 7.");
}

TEST(Why, CoversSleepsConditionsAndBlocks) {
  Stage game;
  const Address sleeper = game.begin(game.script({game.op("SLEEP", {16}), game.op("END")}, "Nap"));
  repeat(game, sleeper, game.profile.at(Site::SleepCallback) + 1);
  game.set(sleeper, game.profile.proc.timer, 9);
  const Address asker =
      game.begin(game.script({game.op("WHILE", {game.routine("IsBusy").value()})}, "Ask"));
  const Address stander = game.begin(game.idle_script("Stand"));
  const Address ready = game.begin(game.script({game.op("END")}, "Go"));
  for (int i = 0; i < 2; ++i) {
    game.dispatch(asker);
    game.pass(1);
  }
  EXPECT_EQ(ask(game, sleeper).sentence, "Nap sleeps, with 9 frames left.");
  EXPECT_EQ(ask(game, asker).sentence,
            "Ask has waited on WHILE IsBusy for 2 frames, since frame 0.");
  EXPECT_EQ(ask(game, stander).sentence, "Stand waits on BLOCK; only game code can move it on.");
  EXPECT_EQ(briefly(game, ready), "");
}

TEST(Why, FindsTheCircleAmongSeveralWaits) {
  Stage game;
  const Address script = game.idle_script("Scene");
  const Address scene = game.begin(script);
  game.block(scene, game.idle_script("Harmless"));
  const Address text =
      game.block(scene, game.script({game.op("WHILE_EXISTS", {script.value()})}, "Text"));
  const Wait wait = ask(game, scene);
  EXPECT_TRUE(wait.circular);
  EXPECT_EQ(wait.chain, (std::vector{scene, text}));
  EXPECT_EQ(wait.sentence,
            "Scene is blocked by its child Text (#3), one of 2, which waits for the end of Scene "
            "(#1): they wait in a circle.");
  EXPECT_EQ(bottlenecks_of(game).size(), 1);
}

TEST(Why, CoversFe9sPauseFollowersNamesAndBreaks) {
  Stage game("FE9U", kDispatchEvents);
  const ProcLayout& layout = game.profile.proc;
  const Address map = game.begin(game.idle_script("Map"));
  const Address unit =
      game.begin(game.idle_script("Unit"), game.begin(game.idle_script("Army"), map));
  game.set(map, layout.pause, 1);
  EXPECT_EQ(ask(game, unit).sentence,
            "Unit is held by the pause of its ancestor Map (#1), which is paused, with all below "
            "it, until game code resumes it.");

  const Address menu = game.begin(game.idle_script("Menu"));
  const Address hand = game.begin(game.idle_script("Hand"), menu);
  game.set(hand, layout.flags, layout.follows_parent_flag);
  const Address help =
      game.block(menu, game.script({game.op("WaitForBreak"), game.op("End")}, "Help"));
  repeat(game, help, game.profile.at(Site::SleepCallback));
  EXPECT_EQ(ask(game, hand).chain, (std::vector{hand, menu, help}));
  EXPECT_EQ(briefly(game, help), "until a break");

  game.set(help, layout.name, game.text("E_Help").value());
  const Address waiter =
      game.begin(game.script({game.op("WhileExistsNamed", {game.text("E_Help").value()})}));
  EXPECT_EQ(briefly(game, waiter), "until E_Help ends");
}

TEST(Why, ANameWithControlCodesStaysText) {
  Stage game;
  const Address proc =
      game.begin(game.script({game.op("NAME", {game.text("\x1B[2J{}").value()}), game.op("END")}));
  EXPECT_TRUE(ask(game, proc).sentence.starts_with("\\x1B[2J{} waits for nothing"));
}

}  // namespace
}  // namespace procscope::test
