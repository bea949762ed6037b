#include <gtest/gtest.h>

#include <algorithm>

#include "decode/snapshot.h"
#include "guest/file.h"
#include "guest/text.h"
#include "target/gba.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/mgba-plugin/traced_gba.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

using enum EventKind;

bool same_ram(const Memory& a, const Memory& b) {
  return std::ranges::all_of(std::array{gba::kEwram, gba::kIwram}, [&](AddressRange ram) {
    return std::ranges::equal(a.bytes(ram.start, ram.size), b.bytes(ram.start, ram.size));
  });
}

TEST(States, AReplayFromAnyFrameGivesTheSameEventsAndRam) {
  TracedGba game("demo");
  game.buttons = wandering_buttons;
  States& states = *game.target->states();
  // Some of these frames end inside a callback, and some with buttons held.
  for (int round = 0; round < 250; ++round) {
    const Checkpoint before = states.checkpoint();
    game.events.clear();
    game.run(3);
    const auto first = describe(game.events);
    const Memory after = game.target->capture();

    states.restore(before);
    game.events.clear();
    game.run(3);
    ASSERT_EQ(describe(game.events), first) << "round " << round;
    ASSERT_TRUE(same_ram(game.target->memory(), after)) << "round " << round;
  }
}

TEST(States, ACheckpointCanBeRestoredAtAStopInMidFrame) {
  TracedGba game("demo");
  game.run(60);
  const Checkpoint checkpoint = game.target->states()->checkpoint();
  game.events.clear();
  game.run(20);
  const auto straight = describe(game.events);

  game.stop_at = [](const Event& event) { return event.kind == Callback; };
  ASSERT_EQ(game.run_once(), RunResult::Stopped);
  game.target->states()->restore(checkpoint);
  EXPECT_EQ(game.target->frame(), 60U);
  game.events.clear();
  game.run(20);
  EXPECT_EQ(describe(game.events), straight);
}

TEST(States, AMachineAloneStartsAnotherTargetAtFrame0WithWhatIsAlive) {
  TracedGba first("demo");
  first.run(100);
  TracedGba second("demo");
  second.run(7);
  second.events.clear();
  second.target->states()->restore({.machine = first.target->states()->checkpoint().machine});
  const std::size_t alive = first.of_kind(Start).size() - first.of_kind(End).size();
  first.run(200);
  second.run(200);

  EXPECT_EQ(second.target->frame(), 200U);
  EXPECT_EQ(std::ranges::count(second.of_kind(Start), true, &Event::existing), alive);
  EXPECT_EQ(second.of_kind(Attached).size(), 1U);
  EXPECT_EQ(second.target->states()->checksum(), first.target->states()->checksum());
  EXPECT_TRUE(same_ram(second.target->memory(), first.target->memory()));
}

TEST(States, ASavestateOfMgbasOwnShowsTheTreeThatTheLiveGameHad) {
  const TempDir folder;
  BareGba live(demo_rom("demo"), true);
  live.run(470);
  live.save_state(folder / "demo.ss1");

  TracedGba game(open_cartridge(load_demo("demo"), {.state = folder / "demo.ss1"}));
  game.stop_at = [](const Event& event) { return event.kind == Attached; };
  ASSERT_EQ(game.run_once(), RunResult::Stopped);
  EXPECT_TRUE(same_ram(game.target->memory(), live.memory()));
  EXPECT_TRUE(game.target->player()->picture().pixels == live.pixels());

  const Snapshot tree = decode_snapshot({live.memory(), game.target->profile(), SymbolTable()});
  ASSERT_GT(tree.procs.size(), 10U);
  EXPECT_TRUE(
      std::ranges::equal(game.of_kind(Start), tree.procs, {}, &Event::proc, &Proc::address));
  EXPECT_EQ(game.of_kind(ApCreate).size(), tree.aps.size());

  live.run(100);
  game.run(100);
  EXPECT_TRUE(same_ram(game.target->memory(), live.memory()));
}

TEST(States, MgbaOpensOurSavestateEvenFromAStopInMidFrame) {
  const TempDir folder;
  TracedGba game("demo");
  game.run(100);
  game.stop_at = [](const Event& event) { return event.kind == Callback; };
  ASSERT_EQ(game.run_once(), RunResult::Stopped);
  write_file_atomically(folder / "demo.ss1", game.target->states()->export_state());

  BareGba mgba(demo_rom("demo"));
  ASSERT_TRUE(mgba.load_state(folder / "demo.ss1"));
  mgba.run(50);
  game.run(50);
  EXPECT_TRUE(same_ram(game.target->memory(), mgba.memory()));
}

TEST(States, ALoadedStateIsAGapWhileFramesAndTimeCountOn) {
  TracedGba game("demo");
  game.run(50);
  const Bytes file = game.target->states()->export_state();
  game.run(50);
  const std::uint64_t clock = game.events.back().clock;
  game.events.clear();
  game.target->states()->import_state(file);
  game.run(1);

  EXPECT_EQ(game.events.front().kind, Gap);
  EXPECT_EQ(game.events.front().frame, 100U);
  EXPECT_EQ(game.events.front().clock, clock);
  EXPECT_TRUE(game.events[1].existing);
  EXPECT_EQ(game.of_kind(Attached).size(), 1U);
}

TEST(States, AFileThatIsNoStateOfThisGameIsRefusedAndChangesNothing) {
  TracedGba game("demo");
  game.run(20);
  States& states = *game.target->states();
  const Bytes good = states.export_state();
  Rom other = load_demo("demo");
  std::ranges::copy(as_bytes("OTHER"), &other.bytes[0xA0]);
  const Bytes foreign = open_cartridge(std::move(other))->states()->export_state();
  game.run(20);
  const Bytes before = states.checkpoint().machine;

  const auto refusal = [&](std::span<const std::uint8_t> file) {
    return error_of([&] { states.import_state(file); });
  };
  EXPECT_TRUE(refusal({}).starts_with("this is not a whole GBA savestate"));
  EXPECT_TRUE(refusal(std::span(good).first(good.size() / 2)).starts_with("this is not a whole"));
  EXPECT_TRUE(refusal(load_demo("demo").bytes).starts_with("this is not a whole"));
  EXPECT_TRUE(
      refusal(foreign).starts_with("this savestate is of OTHER FORD (BE8E), and the ROM is EMBER"));
  EXPECT_NE(error_of([&] { states.restore({.machine = good}); }), "no error");
  EXPECT_TRUE(states.checkpoint().machine == before);
}

TEST(States, ACaptureOutlivesTheTargetUnchanged) {
  auto game = std::make_unique<TracedGba>("demo");
  game->run(20);
  const Memory captured = game->target->capture();
  game->run(20);
  game.reset();

  BareGba bare(demo_rom("demo"));
  bare.run(20);
  EXPECT_TRUE(same_ram(captured, bare.memory()));
  EXPECT_EQ(captured.text(gba::kRom.start + 0xA0), "EMBER FORD");
}

}  // namespace
}  // namespace procscope::test
