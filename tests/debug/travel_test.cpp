// Moves and breakpoints, where they meet the past, a loaded state or a reset.

#include <gtest/gtest.h>

#include "commands/commands.h"
#include "debug/session.h"
#include "tests/debug/demo_debugger.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

TEST(Travel, ABreakpointSkipsTheSameHitsWhenTheyAreReplayed) {
  DemoDebugger game;
  game.go("break start * after 20");
  const Position first = game.go("continue").position;
  game.go("goto 0");
  EXPECT_EQ(game.go("continue").position, first);
  EXPECT_EQ(game.view()->breakpoints.at(0).hits, 21U);
}

TEST(Travel, ANewFutureCountsItsHitsAgain) {
  DemoDebugger game;
  game.go("break start * after 20");
  const Stop first = game.go("continue");
  for (const char* line : {"goto 1", "press none"}) game.go(line);
  EXPECT_EQ(game.go("continue").position, first.position);
  EXPECT_EQ(game.view()->breakpoints.at(0).hits, 21U);
}

TEST(Travel, PressingTheSameButtonsOrNoneInThePastStartsANewFuture) {
  for (const std::string buttons : {"A", "none"}) {
    DemoDebugger game;
    for (const char* line : {"frame 10", "press A", "frame 30", "goto 5"}) game.go(line);
    game.go("press " + buttons);
    game.go("frame 10");
    EXPECT_FALSE(game.view()->past) << buttons;
    EXPECT_EQ(describe_buttons(game.debugger().run().input().log().at(12).buttons), buttons);
  }
}

TEST(Travel, ThePresentIsTheNewestStopEvenInsideAFrame) {
  DemoDebugger game;
  game.go("frame 20");
  const Stop newest = game.go("step 4");
  game.go("back");
  const Stop present = game.go("goto present");
  EXPECT_EQ(present.position, newest.position);
  EXPECT_EQ(present.at, newest.at);
  EXPECT_FALSE(game.view()->past);
}

TEST(Travel, AGotoBackwardsCanBeInterrupted) {
  DemoDebugger game;
  game.go("frame 60");
  game.debugger().run().set_progress([](Frame frame) { return frame < 20; });
  EXPECT_EQ(game.go("goto 29").kind, StopKind::Interrupt);
  EXPECT_LT(game.view()->frame, 29U);
}

TEST(Travel, AnInterruptedSearchLeavesTheGameWhereItStood) {
  DemoDebugger game;
  game.go("frame 60");
  const Bytes ram = game.ram();
  game.debugger().run().set_progress([](Frame frame) { return frame > 20; });
  EXPECT_EQ(game.go("back-continue").kind, StopKind::Interrupt);
  EXPECT_FALSE(game.view()->past);
  EXPECT_TRUE(game.ram() == ram);
}

TEST(Travel, LookingDuringASearchDoesNotEndIt) {
  Session session(std::make_unique<Debugger>(open_cartridge(load_rom(demo_rom("demo"))),
                                             RunOptions{.history = RunOptions::kDefaultHistory}),
                  {});
  std::vector<Updates::Answer> answers;
  const auto ask = [&](std::initializer_list<const char*> lines) {
    for (const char* line : lines) session.send(typed(line));
    for (answers.clear(); answers.size() < lines.size();) {
      std::ranges::move(session.wait_for_answer().answers, std::back_inserter(answers));
    }
  };
  ask({"break start FadeIn", "continue"});
  const Position hit = answers.back().reply.view->stop->position;
  ask({"goto 100"});
  ask({"back-continue", "tree"});
  EXPECT_EQ(answers.front().reply.view->stop->position, hit);
}

TEST(Travel, AWatchFollowsItsProcAcrossALoadedStateAndEndsAtAReset) {
  const TempDir folder;
  const std::string state = " " + quote_argument((folder / "a.ss1").string());
  DemoDebugger game;
  game.go("until FadeIn");
  game.go("frame 2");
  game.go("save-state" + state);
  game.go("watch FadeIn repeat");
  game.go("load-state" + state);
  EXPECT_FALSE(game.view()->breakpoints.at(0).ended);
  EXPECT_EQ(game.go("continue 100").kind, StopKind::Watch);
  for (const char* line : {"reset", "frame 2"}) game.go(line);
  EXPECT_TRUE(game.view()->breakpoints.at(0).ended);
}

TEST(Travel, EveryMoveForwardsRepeatsAfterGoingBackOverAResetAndALoadedState) {
  const TempDir folder;
  const std::string state = " " + quote_argument((folder / "a.ss1").string());
  for (const std::string& upset : {std::string("reset"), "load-state" + state}) {
    DemoDebugger game;
    for (const std::string& line : {std::string("frame 3"), "save-state" + state,
                                    std::string("frame 17"), upset, std::string("goto 90")}) {
      game.go(line);
    }
    for (const char* move : {"step 40", "next #1", "finish #1", "frame 9", "until GameControl"}) {
      game.go("goto 19");
      const Stop first = game.go(move);
      EXPECT_GT(first.position, (Position{19, 0})) << upset << ", " << move;
      game.go("back-frame " + std::to_string(first.position.frame - 19));
      game.go("goto 19");
      EXPECT_EQ(game.go(move).position, first.position) << upset << ", " << move;
    }
  }
}

}  // namespace
}  // namespace procscope::test
