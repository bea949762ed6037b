#include <gtest/gtest.h>

#include <map>

#include "commands/output/reply.h"
#include "tests/debug/demo_debugger.h"

namespace procscope {
namespace {

/// The stops of `count` moves, less each that only repeats the instruction of its proc's last.
std::vector<Position> stops_with_no_waits(const std::string& move, std::size_t count) {
  test::DemoDebugger demo;
  std::map<LifetimeId, Address> last;
  std::vector<Position> stops;
  std::size_t waits = 0;
  while (stops.size() < count) {
    const Stop stop = demo.go(move);
    if (std::exchange(last[stop.id], stop.at) == stop.at) {
      ++waits;
    } else {
      stops.push_back(stop.position);
    }
  }
  EXPECT_EQ(waits > 0, move == "step") << move << " stopped at " << waits << " repeated waits";
  return stops;
}

TEST(Advance, StopsWhereStepDoesButForInstructionsThatAreOnlyWaitingAgain) {
  EXPECT_TRUE(stops_with_no_waits("advance", 150) == stops_with_no_waits("step", 150));
}

TEST(Advance, WithAProcItPassesOverTheRestOfThatProcsWait) {
  test::DemoDebugger demo;
  Stop waiting = demo.go("step");
  while (demo.view()->tracker.find(waiting.id)->recent[0].count < 2) waiting = demo.go("step");
  const Stop after = demo.go("advance #" + std::to_string(waiting.id));
  EXPECT_NE(after.at, waiting.at);
  EXPECT_TRUE(after.id == waiting.id || after.kind != StopKind::Step);
}

TEST(DisabledBreakpoint, NeitherStopsNorCountsUntilItIsEnabled) {
  test::DemoDebugger demo;
  demo.ask("break start *");
  EXPECT_EQ(demo.refusal("disable 1"), "");
  EXPECT_EQ(demo.go("frame 20").breakpoint, 0U);
  EXPECT_EQ(demo.view()->breakpoints.at(0).hits, 0U);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "break start * disabled",
                      reply_text(demo.ask("breaks")));

  demo.ask("enable 1");
  EXPECT_EQ(demo.go("frame 200").breakpoint, 1U);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "no breakpoint 7", demo.refusal("enable 7"));

  demo.ask("break finding disabled");
  EXPECT_FALSE(demo.view()->breakpoints.at(1).enabled);
}

}  // namespace
}  // namespace procscope
