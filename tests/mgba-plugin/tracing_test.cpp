#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "target/gba.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/mgba-plugin/traced_gba.h"

namespace procscope::test {
namespace {

using enum EventKind;

/// The events that the guest also records, in the record's terms.
std::vector<std::string> as_entries(const TracedGba& game) {
  const Profile& profile = game.target->profile();
  std::vector<std::string> lines;
  for (const Event& event : game.events) {
    const auto slot =
        profile.slot_of(event.proc).value_or(profile.ap_slot_of(event.ap).value_or(0));
    const auto parent = profile.slot_of(Address(event.value)).value_or(RECORD_TREE + event.value);
    const std::uint32_t address = event.address.value();
    if (event.kind == Start)
      lines.push_back(fmt::format("start {} {:X} {}", slot, address, parent));
    if (event.kind == Instruction) lines.push_back(fmt::format("exec {} {:X}", slot, address));
    if (event.kind == End) lines.push_back(fmt::format("end {}", slot));
    if (event.kind == ApCreate) lines.push_back(fmt::format("ap {} {:X}", slot, address));
    if (event.kind == ApFree) lines.push_back(fmt::format("free {}", slot));
    if (event.kind == Reset) lines.emplace_back("reset");
  }
  return lines;
}

std::vector<std::string> as_entries(const GbaRecordReader& record) {
  std::vector<std::string> lines;
  for (const auto& [kind, slot, other, in_interrupt, address] :
       std::vector<RecordEntry>(record.entries().begin(), record.entries().end())) {
    if (kind == RECORD_START)
      lines.push_back(fmt::format("start {} {:X} {}", slot, address, other));
    if (kind == RECORD_EXEC) lines.push_back(fmt::format("exec {} {:X}", slot, address));
    if (kind == RECORD_END) lines.push_back(fmt::format("end {}", slot));
    if (kind == RECORD_AP_START) lines.push_back(fmt::format("ap {} {:X}", slot, address));
    if (kind == RECORD_AP_END) lines.push_back(fmt::format("free {}", slot));
    if (kind == RECORD_RESET) lines.emplace_back("reset");
  }
  return lines;
}

void expect_same_as_record(const TracedGba& game, std::size_t at_least) {
  const auto reported = as_entries(game);
  const auto recorded = as_entries(game.record);
  ASSERT_GE(reported.size(), at_least);
  // The guest writes an entry just before the act, and the last frame may end between the two.
  ASSERT_NEAR(static_cast<double>(reported.size()), static_cast<double>(recorded.size()), 2);
  for (std::size_t i = 0; i < std::min(reported.size(), recorded.size()); ++i) {
    ASSERT_EQ(reported[i], recorded[i]) << "at entry " << i;
  }
}

class EachBuild : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Tracing, EachBuild,
                         testing::Values("demo", "demo-O0", "moved", "crowded"));

TEST_P(EachBuild, EventsEqualTheGuestsOwnRecordThroughASoftReset) {
  TracedGba game(GetParam());
  game.keeps_record = true;
  game.buttons = [](Frame frame) {
    return frame / 4 == 25 ? parse_buttons("A+B+Start+Select") : 0;
  };
  while (game.record.entries().size() < 10'100 || game.target->frame() < 600) game.run(50);

  expect_same_as_record(game, 10'000);
  EXPECT_EQ(game.of_kind(Reset).size(), 1U);
}

TEST_P(EachBuild, EveryTurnAndInterruptReturnsInOrderAndTimeNeverGoesBack) {
  TracedGba game(GetParam());
  game.run(400);

  std::vector<EventKind> open;
  std::uint64_t clock = 0;
  int turns_cut_into = 0;
  for (const Event& event : game.events) {
    ASSERT_GE(event.clock, std::exchange(clock, event.clock));
    if (event.kind == InterruptEnter && !open.empty()) ++turns_cut_into;
    if (event.kind == Instruction || event.kind == Callback) open.push_back(Return);
    if (event.kind == InterruptEnter) open.push_back(InterruptReturn);
    ASSERT_LT(open.size(), 16U) << describe(event);
    if (event.kind != Return && event.kind != InterruptReturn) continue;
    ASSERT_TRUE(!open.empty() && open.back() == event.kind) << describe(event);
    open.pop_back();
  }
  EXPECT_GT(turns_cut_into, 0);
}

TEST(Tracing, CallbacksAreCountedAsTheGuestCountsThem) {
  TracedGba game("demo");
  game.keeps_record = true;
  game.run(400);

  const RecordTiming& wind = game.record.timing(RECORD_TIMER_WIND);
  ASSERT_GT(wind.calls, 100U);
  EXPECT_NEAR(static_cast<double>(std::ranges::count(game.of_kind(Callback), Address(wind.routine),
                                                     &Event::address)),
              wind.calls, 1);
}

TEST(Tracing, CallsAndWritesNameTheCodeThatMadeThem) {
  const auto symbols = demo_symbols("demo-O0");
  TracedGba game("demo-O0");
  game.run(300);

  std::map<EventKind, std::set<std::string>> callers;
  for (const Event& event : game.events) {
    if (const Symbol* routine = symbols->containing(event.caller)) {
      callers[event.kind].insert(routine->name);
    }
  }
  EXPECT_TRUE(callers[StartCall].contains("GameControl_PlayChapter"));
  EXPECT_EQ(callers[Start], callers[StartCall]);
  EXPECT_TRUE(callers[EndCall].contains("ProcCmd_End"));
  EXPECT_TRUE(callers[Lock].contains("GameControl_PlayChapter"));
  EXPECT_TRUE(callers[Lock].contains("Proc_FreeFamily"));
  EXPECT_FALSE(callers[ApCreateCall].empty());
  EXPECT_EQ(callers[ApCreate], callers[ApCreateCall]);
  EXPECT_FALSE(callers[ApSwitch].empty());
  EXPECT_FALSE(callers[ApSwitch].contains("APProc_Create_Body"));
  EXPECT_FALSE(callers[ApDraw].empty());
  EXPECT_FALSE(callers[ApDraw].contains("AP_Update_Body"));

  // A caller is the call itself: the first half of a Thumb BL.
  for (const Event& call : game.of_kind(StartCall)) {
    ASSERT_EQ(*game.target->memory().u16(call.caller) & 0xF800, 0xF000) << describe(call);
  }
}

TEST(Tracing, MemoryIsAsEachEventLeftIt) {
  TracedGba game("demo");
  const Memory& memory = game.target->memory();
  const ProcLayout& layout = game.target->profile().proc;
  std::map<EventKind, int> right;
  std::map<EventKind, int> seen;
  game.stop_at = [&](const Event& event) {
    const auto check = [&](EventKind kind, bool holds) {
      if (event.kind != kind) return;
      ++seen[kind];
      right[kind] += holds ? 1 : 0;
    };
    check(Start, layout.script.pointer(memory, event.proc) == event.address);
    check(Instruction, layout.cursor.pointer(memory, event.proc) == event.address);
    check(End, !layout.script.pointer(memory, event.proc));
    check(Lock, layout.lock.read(memory, event.proc) == event.value);

    // By then the AP has its first frame's parts.
    check(ApCreate, memory.pointer(event.ap) == event.address && memory.pointer(event.ap + 0x10));
    return false;
  };
  game.run(600);
  EXPECT_EQ(seen.size(), 5U);
  EXPECT_EQ(right, seen);
}

TEST(Tracing, AnApIsDrawnWhereItsProcSaysOnceForEachUpdate) {
  const Address script = demo_symbols("demo")->find("ProcScr_ApProc")->address;
  TracedGba game("demo");
  const Memory& memory = game.target->memory();
  std::map<Address, std::uint32_t> expected;
  int draws = 0;
  game.stop_at = [&](const Event& event) {
    if (event.kind == Callback && memory.pointer(event.proc) == script) {
      expected[memory.pointer(event.proc + 0x50)] =
          *memory.u16(event.proc + 0x54) | *memory.u32(event.proc + 0x58) << 16U;
    }
    if (event.kind == Return) expected.clear();
    if (event.kind == ApDraw && expected.contains(event.ap)) {
      EXPECT_EQ(event.value, expected[event.ap]);
      // A second draw would not be at this position.
      expected[event.ap] = ~0U;
      ++draws;
    }
    return false;
  };
  game.run(600);
  EXPECT_GT(draws, 50);
}

TEST(Tracing, AWatchReportsEveryChangeOfItsBytesAndNoOther) {
  const auto symbols = demo_symbols("demo");
  const AddressRange count{Address(RECORD_ADDRESS), 1};
  TracedGba game("demo", {.events = {Write}, .watched = {count}});
  game.keeps_record = true;
  game.run(100);

  const auto writes = game.of_kind(Write);
  ASSERT_EQ(writes.size(), game.record.entries().size());
  for (std::uint32_t i = 0; i < writes.size(); ++i) {
    ASSERT_EQ(writes[i].address, count.start);
    ASSERT_EQ(writes[i].previous, i % 256);
    ASSERT_EQ(writes[i].value, (i + 1) % 256);
    ASSERT_EQ(symbols->containing(writes[i].caller)->name, "Record_Add");
  }
}

TEST(Tracing, WhatIsReportedOfAKindDoesNotDependOnTheOthersAskedFor) {
  TracedGba all("demo");
  all.run(200);
  for (const EventKind kind : {Start, End, Return, Lock, ApCreate, ApDraw}) {
    TracedGba few("demo", {.events = {kind}});
    few.run(200);
    EXPECT_EQ(describe(few.of_kind(kind)), describe(all.of_kind(kind)));
    // Besides, there are Attached and each FrameEnd.
    EXPECT_EQ(few.events.size(), few.of_kind(kind).size() + 201);
  }
}

TEST(Tracing, AnEndThroughAKeptPointerNamesThePlaceAndOtherEndsDoNot) {
  const auto symbols = demo_symbols("stale-end");
  TracedGba game("stale-end");
  game.run(200);

  const auto stores = game.of_kind(PointerStore);
  ASSERT_FALSE(stores.empty());
  for (const Event& store : stores) EXPECT_NE(symbols->containing(store.address), nullptr);
  int through_kept_pointers = 0;
  for (const Event& call : game.of_kind(EndCall)) {
    if (!call.address) continue;
    ++through_kept_pointers;
    EXPECT_TRUE(std::ranges::any_of(stores, [&](const Event& store) {
      return store.address == call.address && store.proc == call.proc && store.clock < call.clock;
    })) << describe(call);
  }
  EXPECT_EQ(through_kept_pointers, 1);
}

TEST(Tracing, AnOpcodePastTheTableIsStillAnInstruction) {
  const Address second = demo_symbols("demo")->find("ProcScr_GameControl")->address + 8;
  Rom rom = load_demo("demo");
  rom.bytes[second - gba::kRom.start] = 0x40;
  TracedGba game(open_cartridge(std::move(rom)));
  game.run(10);

  ASSERT_GE(game.of_kind(Instruction).size(), 2U);
  EXPECT_EQ(game.of_kind(Instruction)[1].address, second);
}

TEST(Tracing, AFirstOpcodePastTheTableIsAStartAndAnInstruction) {
  const Address script = demo_symbols("demo")->find("ProcScr_Chapter")->address;
  Rom rom = load_demo("demo");
  rom.bytes[script - gba::kRom.start] = 0x40;
  TracedGba game(open_cartridge(std::move(rom)));
  game.run(10);

  // The engine then jumps to nowhere, which may start the game over.
  const auto count = [&](EventKind kind) {
    return std::ranges::count(game.of_kind(kind), script, &Event::address);
  };
  ASSERT_GT(count(StartCall), 0);
  EXPECT_EQ(count(Start), count(StartCall));
  EXPECT_EQ(count(Instruction), count(StartCall));
}

TEST(Tracing, AScriptThatNeverYieldsStillLetsFramesEnd) {
  const Address script = demo_symbols("demo")->find("ProcScr_GameControl")->address;
  Rom rom = load_demo("demo");
  // LABEL 7, GOTO 7.
  std::ranges::copy(Bytes{0x0B, 0, 7, 0, 0, 0, 0, 0, 0x0C, 0, 7, 0},
                    &rom.bytes[script + 8 - gba::kRom.start]);
  TracedGba game(open_cartridge(std::move(rom)));
  game.run(10);

  EXPECT_GT(game.of_kind(Instruction).size(), 2'000U);
  EXPECT_LE(game.of_kind(Instruction).size() - game.of_kind(Return).size(), 1U);
}

TEST(Tracing, RamAndPictureEqualAnUntracedGamesAfter3600FramesWithAndWithoutStops) {
  BareGba bare(demo_rom("demo"), true);
  Interest interest = TracedGba::kEverything;
  interest.watched = {{Address(RECORD_ADDRESS), 4}};
  TracedGba straight("demo", interest);
  TracedGba stopped("demo", interest);
  stopped.stop_at = [](const Event&) { return true; };
  straight.buttons = stopped.buttons = wandering_buttons;

  constexpr Frame kFrames = 3600;
  for (Frame frame = 0; frame < kFrames; ++frame) {
    bare.run(1, wandering_buttons(frame));
    for (TracedGba* game : {&straight, &stopped}) {
      game->events.clear();
      // Video that comes and goes must change nothing either.
      game->target->player()->set_video(frame % 600 == 599);
      game->run(1);
    }
    ASSERT_EQ(straight.events.size(), stopped.events.size());
    ASSERT_TRUE(
        std::ranges::equal(straight.events, stopped.events, {}, &Event::clock, &Event::clock));
    if (frame % 600 != 599) continue;
    for (TracedGba* game : {&straight, &stopped}) {
      for (const AddressRange& ram : {gba::kEwram, gba::kIwram}) {
        ASSERT_TRUE(std::ranges::equal(game->target->memory().bytes(ram.start, ram.size),
                                       bare.memory().bytes(ram.start, ram.size)))
            << "frame " << frame;
      }
      ASSERT_TRUE(game->target->player()->picture().pixels == bare.pixels()) << "frame " << frame;
    }
  }
}

TEST(Tracing, AStopIsBeforeTheInstructionThatItNames) {
  TracedGba game("demo", {.events = {Instruction}, .stops = {Instruction}});
  game.stop_at = [](const Event& event) { return event.kind == Instruction; };
  const Field& cursor = game.target->profile().proc.cursor;
  for (std::size_t stops = 0; stops < 1000;) {
    if (game.run_once() != RunResult::Stopped) continue;
    const Event& last = game.events.back();
    ASSERT_EQ(last.kind, Instruction);
    ASSERT_EQ(cursor.pointer(game.target->memory(), last.proc), last.address);
    ASSERT_EQ(game.target->frame(), last.frame);
    ++stops;
  }
}

}  // namespace
}  // namespace procscope::test
