#include <gtest/gtest.h>

#include <algorithm>

#include "tests/analysis/stage.h"

namespace procscope::test {
namespace {

TEST(TouchedFindings, AreAllThatOneEventMade) {
  Stage game("FE8U", kSnapshotEvents);
  // The sweep at one frame's end finds that both scripts are junk.
  for (const char* name : {"First", "Second"}) {
    const Address script = game.idle_script(name);
    game.begin(script);
    game.put(script, 0x7777, 2);
  }
  while (game.findings.all().empty() && game.frame < 100) game.pass(1);
  EXPECT_EQ(game.findings.touched().size(), 2U);
}

TEST(TouchedFindings, NewRulesKeepWhatTheOldOnesFound) {
  Stage game("FE9U", kSnapshotEvents);
  const Address spark = game.idle_script("Spark");
  while (game.tracker.alive_count() < 250) game.begin(spark);
  game.pass(1);
  ASSERT_EQ(game.findings.all().size(), 1U);

  game.findings.choose_rules(game.profile, kDispatchEvents);
  EXPECT_EQ(game.findings.all().size(), 1U);
  EXPECT_EQ(std::ranges::count(game.findings.active_kinds(), "end-dead-proc"), 1);
}

}  // namespace
}  // namespace procscope::test
