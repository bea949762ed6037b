#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <random>
#include <set>

#include "history/run.h"
#include "target/gba.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/mgba-plugin/cpu_support.h"
#include "tests/mgba-plugin/traced_gba.h"

namespace procscope::test {
namespace {

RunOptions with_keyframes() {
  return {.history = RunOptions::kDefaultHistory, .keyframe_spacing = 2};
}

void advance_to(procscope::Run& run, Frame frame) {
  while (run.position().frame < frame) run.advance();
}

bool ram_agrees(const Memory& ours, const Memory& theirs) {
  return std::ranges::all_of(std::array{gba::kEwram, gba::kIwram}, [&](AddressRange ram) {
    return std::memcmp(ours.bytes(ram.start, ram.size).data(),
                       theirs.bytes(ram.start, ram.size).data(), ram.size) == 0;
  });
}

TEST(Stepping, AScratchSentToAnInstructionIsABareEmulatorSteppedThere) {
  constexpr Frame kFrames = 40;
  procscope::Run run(open_cartridge(load_demo("demo")), with_keyframes());
  advance_to(run, kFrames);

  std::mt19937_64 random(11);
  std::set<std::uint64_t> clocks;
  while (clocks.size() < 1000) clocks.insert(1 + random() % ((kFrames - 1) * gba::kCyclesPerFrame));

  BareGba bare(demo_rom("demo"));
  std::set<std::uint32_t> modes;
  for (const std::uint64_t clock : clocks) {
    while (bare.clock() < clock || !bare.at_instruction()) bare.step();
    const Position moment = Position::before(bare.frame(), clock);
    Scratch& scratch = run.scratch();
    scratch.go_to(moment);
    // If an interrupt comes first, its event names the same place.
    ASSERT_GE(scratch.position(), moment);
    ASSERT_LE(scratch.position(), Position::before(bare.frame(), bare.clock())) << clock;
    const Registers registers = scratch.target().cpu()->registers();
    ASSERT_EQ(registers, bare.registers()) << clock;
    ASSERT_TRUE(ram_agrees(scratch.target().memory(), bare.memory())) << clock;
    modes.insert(registers.cpsr & 0x3FU);
  }
  EXPECT_GE(modes.size(), 3U);
  EXPECT_EQ(run.position(), Position::start_of(kFrames));
}

TEST(Stepping, AStopAfterAnInstructionComesBeforeAnythingElseHappens) {
  procscope::Run run(open_cartridge(load_demo("demo")), with_keyframes());
  advance_to(run, 13);
  BareGba bare(demo_rom("demo"));
  bare.run(12);
  for (int i = 0; i < 40; ++i) {
    for (int steps = 0; steps < 97 || !bare.at_instruction(); ++steps) bare.step();
    const Position after = Position::after(bare.frame(), bare.clock());
    bare.step();
    run.scratch().go_to(after);
    ASSERT_EQ(run.scratch().position(), after);
    ASSERT_EQ(run.scratch().target().cpu()->registers(), bare.registers());
  }
}

TEST(Stepping, AListenerHearsOfEachInstructionOnceHoweverOftenItStops) {
  BareGba bare(demo_rom("demo"));
  bare.run(10);
  std::vector<Position> expected;
  for (; bare.frame() < 12; bare.step()) {
    if (bare.at_instruction()) expected.push_back(Position::before(bare.frame(), bare.clock()));
  }

  for (const bool stops : {false, true}) {
    TracedGba game("demo");
    game.run(10);
    CpuRecorder heard;
    heard.stops = stops;
    game.target->cpu()->listen(&heard, {.every_instruction = true});
    game.run(2);
    EXPECT_TRUE(heard.positions == expected);
    EXPECT_TRUE(ram_agrees(game.target->memory(), bare.memory()));
  }
}

TEST(Stepping, ASteppedGameHasTheEventsOfOneThatRunsFreely) {
  TracedGba free("demo");
  TracedGba stepped("demo");
  CpuRecorder heard;
  stepped.target->cpu()->listen(&heard, {.every_instruction = true});
  free.run(20);
  stepped.run(20);
  EXPECT_EQ(describe(stepped.events), describe(free.events));
}

}  // namespace
}  // namespace procscope::test
