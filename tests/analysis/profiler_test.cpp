#include <gtest/gtest.h>

#include <algorithm>

#include "tests/analysis/stage.h"

namespace procscope::test {
namespace {

using enum EventKind;

Cost cost_of(const std::vector<Cost>& costs, Address address) {
  const auto found = std::ranges::find(costs, address, &Cost::address);
  return found != costs.end() ? *found : Cost();
}

struct Profiling : testing::Test {
  /// Sends an event, and lets `cycles` pass.
  void send(const Event& event, std::uint64_t cycles) {
    game.send(event);
    game.clock += cycles;
  }
  void turn(std::uint64_t cycles) {
    send({.kind = Callback, .proc = outer, .address = loop}, cycles);
    send({.kind = Return}, 0);
  }

  Stage game;
  Address loop = game.routine() - 1;
  Address called = game.routine() - 1;
  Address outer_script = game.idle_script("Outer");
  Address inner_script = game.script({game.op("CALL", {called.value() + 1})});
  Address outer = game.begin(outer_script);
  Address inner = game.begin(inner_script);
};

TEST_F(Profiling, NestedProcsCountOnlyAsInclusiveAndInterruptsNotAtAll) {
  send({.kind = Callback, .proc = outer, .address = loop}, 100);
  send({.kind = EventKind::Instruction, .proc = inner, .address = inner_script}, 20);
  send({.kind = Return}, 3);
  send({.kind = InterruptEnter}, 5000);
  send({.kind = EventKind::Instruction, .proc = inner, .address = inner_script}, 400);
  send({.kind = Return}, 6000);
  send({.kind = InterruptReturn}, 4);
  send({.kind = Return}, 7000);
  game.pass(1);

  const CostReport report = game.profiler.report();
  ASSERT_EQ(report.scripts.size(), 2);
  EXPECT_EQ(report.scripts[0].address, inner_script);
  EXPECT_EQ(report.scripts[0].own, 420);
  EXPECT_EQ(report.scripts[1].own, 107);
  EXPECT_EQ(report.scripts[1].inclusive, 127);
  EXPECT_EQ(cost_of(report.callbacks, loop).inclusive, 127);
  EXPECT_EQ(cost_of(report.callbacks, called).own, 420);
  EXPECT_EQ(cost_of(report.callbacks, called).calls, 2);
  EXPECT_EQ(report.lag_frame_count, 0);
}

TEST_F(Profiling, AScriptNestedInItselfPaysOnce) {
  send({.kind = EventKind::Instruction, .proc = outer, .address = outer_script}, 10);
  turn(50);
  send({.kind = Return}, 0);
  EXPECT_EQ(cost_of(game.profiler.report().scripts, outer_script).inclusive, 60);
}

TEST_F(Profiling, TheWorstFrameAddsUpItsTurns) {
  turn(50);
  game.pass(1);
  turn(30);
  turn(30);
  game.pass(1);
  turn(40);
  const Cost cost = cost_of(game.profiler.report().scripts, outer_script);
  EXPECT_EQ(cost.worst_frame, 1);
  EXPECT_EQ(cost.worst, 60);
}

TEST_F(Profiling, AFrameLagsIfItEndsInATurnOrTheNextOneRunsNoProcs) {
  turn(10);
  game.pass(1);
  send({.kind = Callback, .proc = outer, .address = loop}, 0);
  game.pass(1);
  send({.kind = Return}, 0);
  game.pass(1);
  turn(10);
  game.pass(2);
  turn(10);
  game.pass(1);

  const CostReport report = game.profiler.report();
  ASSERT_EQ(report.lag_frames.size(), 2);
  EXPECT_EQ(report.lag_frames[0].frame, 1);
  EXPECT_EQ(report.lag_frames[0].scripts.at(0).script, outer_script);
  EXPECT_EQ(report.lag_frames[0].scripts.at(0).own, 280896);
  EXPECT_EQ(report.lag_frames[1].frame, 3);
}

TEST_F(Profiling, AGameThatHangsKeepsOnlyItsLastLagFrames) {
  send({.kind = Callback, .proc = outer, .address = loop}, 0);
  game.pass(300);
  const CostReport report = game.profiler.report();
  EXPECT_EQ(report.lag_frame_count, 300);
  EXPECT_EQ(report.lag_frames.size(), 256);
  EXPECT_EQ(report.lag_frames.back().frame, 299);
}

TEST(Profiler, WithNoCycleClockItCountsInstructions) {
  Stage game("FE9U", kDispatchEvents);
  const Address proc = game.begin(game.idle_script("Idle"));
  for (int i = 0; i < 3; ++i) {
    game.dispatch(proc);
    game.pass(1);
  }
  const CostReport report = game.profiler.report();
  EXPECT_FALSE(report.in_cycles);
  EXPECT_EQ(report.scripts.at(0).own, 3);
  EXPECT_EQ(report.frames, 3);
  EXPECT_EQ(report.lag_frame_count, 0);
}

}  // namespace
}  // namespace procscope::test
