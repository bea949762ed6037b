// Moves and breakpoints, where they meet the past, a loaded state or a reset.

#include <gtest/gtest.h>

#include "debug/commands.h"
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
  execute(game.debugger(), "goto 29");
  game.debugger().advance();
  game.debugger().interrupt();
  EXPECT_EQ(game.view()->stop->kind, StopKind::Interrupt);
  EXPECT_LT(game.view()->frame, 29U);
}

TEST(Travel, LookingDuringASearchDoesNotEndIt) {
  DemoDebugger game;
  game.go("break start FadeIn");
  const Stop hit = game.go("continue");
  game.go("goto 100");
  execute(game.debugger(), "back-continue");
  game.debugger().advance();
  EXPECT_EQ(execute(game.debugger(), "tree")->view->frame, 100U);
  while (game.debugger().moving()) game.debugger().advance();
  EXPECT_EQ(game.view()->stop->position, hit.position);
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
