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

/// Runs until the record has `count` more entries than `from`, and holds the game at a frame's end.
std::vector<GcRecordEntry> run_for(Dolphin& dolphin, Listener& listener, std::uint32_t from,
                                   std::uint32_t count) {
  while (dolphin.record_count() - from < count) listener.run_frames(1);
  listener.interest.stops = {EventKind::FrameEnd};
  listener.target->set_interest(listener.interest);
  while (listener.target->run(listener) != RunResult::FrameEnded) continue;
  return dolphin.record(from, dolphin.record_count());
}

class EachBuild : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Dolphin, EachBuild, testing::Values("demo", "demo-O0", "moved"));

TEST_P(EachBuild, EventsEqualTheGamesOwnRecord) {
  Dolphin dolphin({.demo = GetParam(), .speed = 20});
  Listener listener(dolphin);
  const std::uint32_t from = start_from_reset(dolphin, listener);
  const auto record = run_for(dolphin, listener, from, 15000);

  // With no symbols, nothing says where a moved game counts its frames.
  const bool with_frames = GetParam() != "moved";
  EXPECT_EQ(difference(story_of(listener.events, with_frames), story_of(record, with_frames)), "");
  EXPECT_TRUE(listener.of_kind(EventKind::Gap).empty());
  std::set<std::uint32_t> codes;
  for (const Event& event : listener.of_kind(EventKind::Instruction)) {
    codes.insert(dolphin.load(event.address) & 0x7FF);
  }
  EXPECT_EQ(std::ranges::count_if(codes, [](std::uint32_t code) { return code < 0x100; }), 40);
  EXPECT_TRUE(codes.contains(0x101) && codes.contains(0x203));
}

TEST(Dolphin, LifetimesAreExactWithNoInstructionsAskedFor) {
  Dolphin dolphin({.speed = 20});
  Listener listener(dolphin);
  listener.interest.events = {EventKind::Start, EventKind::EndCall, EventKind::End};
  const std::uint32_t from = start_from_reset(dolphin, listener);
  auto record = run_for(dolphin, listener, from, 10000);

  std::erase_if(record, [](const GcRecordEntry& entry) { return entry.kind == kGcRecordExec; });
  EXPECT_GT(record.size(), 1000U);
  EXPECT_EQ(difference(story_of(listener.events), story_of(record)), "");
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

}  // namespace
}  // namespace procscope::test
