// The agent's events, against the demo's own record.

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "tests/dolphin-scripts/listener.h"

namespace procscope::test {
namespace {

/// Leaves the game held just after it has set its engine up anew, and returns the record's length.
std::uint32_t start_from_reset(Dolphin& dolphin, Listener& listener) {
  listener.run_to_exact_attach();
  listener.run_to(EventKind::FrameEnd, {EventKind::FrameEnd, EventKind::Reset});
  dolphin.soft_reset();
  listener.run_to(EventKind::Reset, {EventKind::Reset});
  listener.events.clear();
  return dolphin.record_count();
}

/// Lets the game run ahead of its events, and compares the first `count` of its record with them.
std::string compare(Dolphin& dolphin, Listener& listener, std::uint32_t count, bool with_frames) {
  const std::uint32_t from = start_from_reset(dolphin, listener);
  while (dolphin.record_count() - from < count) listener.run_frames(1);
  auto record = dolphin.record(from, from + count);
  const Frame last = listener.events.front().frame + record.back().frame - record.front().frame;
  listener.run_until([&] { return listener.target->frame() > last + 1; });

  if (!listener.interest.events.has(EventKind::Instruction)) {
    std::erase_if(record, [](const GcRecordEntry& entry) { return entry.kind == kGcRecordExec; });
  }
  auto told = story_of(listener.events, with_frames);
  told.resize(record.size());
  return difference(told, story_of(record, with_frames));
}

class EachBuild : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Dolphin, EachBuild, testing::Values("demo", "demo-O0", "moved"));

TEST_P(EachBuild, EventsEqualTheGamesOwnRecord) {
  Dolphin dolphin({.demo = GetParam(), .speed = 20});
  Listener listener(dolphin);
  // With no symbols, nothing says where a moved game counts its frames.
  const bool with_frames = GetParam() != "moved";
  EXPECT_EQ(compare(dolphin, listener, 15000, with_frames), "");
  EXPECT_TRUE(listener.of_kind(EventKind::Gap).empty());
  std::set<std::uint32_t> codes;
  for (const Event& event : listener.of_kind(EventKind::Instruction)) {
    codes.insert(dolphin.load(event.address) & 0x7FF);
  }
  EXPECT_EQ(std::ranges::count_if(codes, [](std::uint32_t code) { return code < 0x100; }), 40);
  EXPECT_TRUE(codes.contains(0x101) && codes.contains(0x205));
}

TEST(Dolphin, LifetimesAreExactWithNoInstructionsAskedFor) {
  Dolphin dolphin({.speed = 20});
  Listener listener(dolphin);
  listener.interest.events = {EventKind::Start, EventKind::EndCall, EventKind::End};
  EXPECT_EQ(compare(dolphin, listener, 10000, true), "");
  EXPECT_GT(listener.of_kind(EventKind::End).size(), 500U);
}

TEST(Dolphin, AThousandStepsVisitTheRecordedInstructionsWithTheGameFrozenBetween) {
  Dolphin dolphin({.speed = 0});
  Listener listener(dolphin);
  listener.run_to_exact_attach();
  const AddressRange pool = listener.target->profile().pool();
  const auto pool_now = [&] {
    const auto bytes = dolphin.ram().subspan(pool.start.value() & 0xFFFFFFU, pool.size);
    return Bytes(bytes.begin(), bytes.end());
  };

  const std::uint32_t from = dolphin.record_count() - 1;
  for (int step = 0; step < 1000; ++step) {
    const Event event = listener.run_to(EventKind::Instruction, {EventKind::Instruction});
    const std::uint32_t count = dolphin.record_count();
    const GcRecordEntry last = dolphin.record(count - 1, count).front();
    ASSERT_EQ(event.proc.value(), last.proc) << "step " << step;
    ASSERT_EQ(event.address.value(), last.value) << "step " << step;
    if (step % 50 != 0) continue;

    // The video interrupt goes on, and shows that the game has had the time to move.
    const Bytes before = pool_now();
    const Address retraces = dolphin.address_of("machine_retraces");
    const std::uint32_t seen = dolphin.load(retraces);
    ASSERT_TRUE(eventually([&] {
      listener.target->keep_alive();
      return dolphin.load(retraces) > seen + 2;
    }));
    ASSERT_EQ(dolphin.record_count(), count);
    ASSERT_TRUE(pool_now() == before);
  }
  const auto record = dolphin.record(from, dolphin.record_count());
  EXPECT_EQ(std::ranges::count(record, std::uint32_t{kGcRecordExec}, &GcRecordEntry::kind), 1000);
}

TEST(Dolphin, WhatWasAliveAtAttachIsWhatTheRecordLeavesAlive) {
  Dolphin dolphin({.speed = 5});
  dolphin.wait_frames(200);
  Listener listener(dolphin);
  listener.run_to(EventKind::Attached);
  ASSERT_TRUE(listener.target->capabilities().exact);

  std::set<Address> existing;
  for (const Event& start : listener.of_kind(EventKind::Start)) {
    EXPECT_TRUE(start.existing);
    existing.insert(start.proc);
  }
  EXPECT_EQ(existing, alive_by_record(dolphin));
  EXPECT_GT(existing.size(), 10U);
}

TEST(Dolphin, AWatchStopsAtTheInstructionDuringWhichTheFieldChanged) {
  Dolphin dolphin({.speed = 10});
  Listener listener(dolphin);
  start_from_reset(dolphin, listener);
  const Address controller = listener.run_to(EventKind::Start, {EventKind::Start}).proc;
  const Address lock = controller + 0x2D;
  listener.interest.watched = {{lock, 1}};

  // The controller's script blocks on the title, is freed as that ends, and then locks itself.
  const Address script = dolphin.address_of("GameController");
  const Event blocked = listener.run_to(EventKind::Write, {EventKind::Write});
  EXPECT_EQ(std::tuple(blocked.address, blocked.previous, blocked.value), std::tuple(lock, 0, 1));
  EXPECT_EQ(std::pair(blocked.by, blocked.at), std::pair(controller, script + 15 * 4));
  EXPECT_EQ(listener.target->memory().u8(lock), 1);

  const Event freed = listener.run_to(EventKind::Write, {EventKind::Write});
  EXPECT_EQ(std::pair(freed.previous, freed.value), std::pair(1U, 0U));
  EXPECT_EQ(freed.at, dolphin.address_of("E_Title") + 15 * 4);

  EXPECT_EQ(listener.run_to(EventKind::Write, {EventKind::Write}).at, script + 17 * 4);
}

TEST(Dolphin, AnOpcodePastItsDictionaryIsReportedBeforeTheCrash) {
  Dolphin dolphin({.demo = "bad-opcode", .speed = 10});
  Listener listener(dolphin);
  start_from_reset(dolphin, listener);
  listener.run_to(EventKind::Reset);
  EXPECT_EQ(listener.of_kind(EventKind::Instruction).back().address,
            dolphin.address_of("E_Convoy") + 8);
}

TEST(Dolphin, AMovedEngineAndItsRoutinesAreFoundWithNoSymbols) {
  Dolphin dolphin({.demo = "moved"});
  dolphin.wait_frames(30);
  const Listener listener(dolphin, true);
  for (const auto& [site, symbol] : {std::pair(Site::Pool, "gProcesses"),
                                     {Site::FreeList, "gProcessFreeStack"},
                                     {Site::FreeTop, "gProcessFreeTop"},
                                     {Site::Roots, "gProcessRoots"},
                                     {Site::Registry, "gProcessOpcodeTables"},
                                     {Site::Handlers, "gProcessDictionary0"},
                                     {Site::ProcStart, "Process_Create"},
                                     {Site::ProcEnd, "Process_End"},
                                     {Site::ProcRun, "Process_RunTree"}}) {
    const Location& found = listener.target->profile().location(site);
    EXPECT_EQ(found.address, dolphin.address_of(symbol)) << symbol;
    EXPECT_EQ(found.origin, Origin::Discovered) << symbol;
  }
}

TEST(Dolphin, WithNoRunTreeFramesAreToldByTime) {
  Dolphin dolphin({.speed = 5});
  // A conditional branch cannot be moved. The JIT has compiled the routine, and never sees this.
  dolphin.store(dolphin.address_of("Process_RunTree"), 0x42800000U | 0x8);
  Listener listener(dolphin);
  listener.run_to_exact_attach();
  const std::uint32_t from = dolphin.record_count();
  listener.run_frames(300);

  const auto count = static_cast<std::uint32_t>(story_of(listener.events).size());
  const auto record = dolphin.record(from, from + count - 1);
  EXPECT_NEAR(record.back().frame - record.front().frame, 300, 15);
}

TEST(Dolphin, MemoryShowsTheGamesOwnHandlersWhileTheyAreHooked) {
  Dolphin dolphin;
  const Address dictionary = dolphin.address_of("gProcessDictionary0");
  Listener listener(dolphin);
  listener.run_to_exact_attach();
  EXPECT_NE(Address(dolphin.load(dictionary)), dolphin.address_of("op_end"));
  EXPECT_EQ(listener.target->memory().pointer(dictionary), dolphin.address_of("op_end"));
}

}  // namespace
}  // namespace procscope::test
