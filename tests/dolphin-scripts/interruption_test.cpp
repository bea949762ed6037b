// What happens to Dolphin, and to procscope, while the two are joined.

#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <future>
#include <utility>

#include "dolphin-scripts/agent/protocol.h"
#include "tests/dolphin-scripts/listener.h"

namespace procscope::test {
namespace {

/// Hooks that go in during an instruction cannot know whose it is. So in what is left of that frame
/// an end may have no culprit, but never a wrong one.
void expect_rest_of_frame(const Dolphin& dolphin, Listener& listener) {
  const std::uint32_t held_at = dolphin.record_count();
  listener.events.clear();
  listener.run_to(EventKind::FrameEnd, {EventKind::FrameEnd});
  const auto told = story_of(listener.events, false);
  const std::uint32_t end = dolphin.record_count();
  // The record has a dispatch before the agent does, and a call after.
  const bool after_dispatch = dolphin.record(held_at - 1, held_at)[0].kind == kGcRecordExec;
  ASSERT_GE(told.size(), end - held_at);
  ASSERT_LE(told.size(), end - held_at + (after_dispatch ? 1 : 0));

  auto record = dolphin.record(end - static_cast<std::uint32_t>(told.size()), end);
  const auto in_full = story_of(record, false);
  for (GcRecordEntry& entry : record) {
    if (entry.kind == kGcRecordEnd) entry.other = 0;
  }
  const auto without_culprits = story_of(record, false);
  for (std::size_t i = 0; i < told.size(); ++i) {
    EXPECT_TRUE(told[i] == in_full[i] || told[i] == without_culprits[i])
        << told[i] << ", but the game says " << in_full[i];
  }
}

/// The game is held at an exact Attached. Its next events must be those of its record.
void expect_exact_from_here(const Dolphin& dolphin, Listener& listener) {
  expect_rest_of_frame(dolphin, listener);
  const std::uint32_t from = dolphin.record_count();
  listener.events.clear();
  for (int frame = 0; frame < 20; ++frame)
    listener.run_to(EventKind::FrameEnd, {EventKind::FrameEnd});
  const auto true_story = story_of(dolphin.record(from, dolphin.record_count()), false);
  EXPECT_GE(true_story.size(), 20U);
  EXPECT_EQ(difference(story_of(listener.events, false), true_story), "");
  listener.run_frames(1);
}

std::string rejoin(const Dolphin& dolphin, Listener& listener) {
  std::string why = listener.run_to(EventKind::Gap).why;
  listener.run_to_exact_attach();
  expect_exact_from_here(dolphin, listener);
  return why;
}

void wait_until_paused(const Dolphin& dolphin, Listener* listener) {
  const Address retraces = dolphin.address_of("machine_retraces");
  for (std::uint32_t still = 0, seen = 0; still < 3;) {
    if (listener != nullptr) {
      while (listener->target->run(*listener) != RunResult::Pending) continue;
    } else {
      eventually([&] { return dolphin.load(retraces) != seen; }, std::chrono::seconds(1));
      still += 2;
    }
    const std::uint32_t now = dolphin.load(retraces);
    still = std::exchange(seen, now) == now ? still + 1 : 0;
  }
}

TEST(Dolphin, AHeldGameFreesItselfFromASilentHostWhichThenLogsAGap) {
  Dolphin dolphin({.speed = 0});
  Listener listener(dolphin);
  listener.run_to_exact_attach();
  listener.run_to(EventKind::Instruction, {EventKind::Instruction});
  const Address retraces = dolphin.address_of("machine_retraces");
  const std::uint32_t frame = dolphin.frame();
  const std::uint32_t held_at = dolphin.load(retraces);
  dolphin.hold_after(frame + 1);
  dolphin.wait_frames(1);
  dolphin.hold();
  EXPECT_FALSE(dolphin.is_hooked());
  EXPECT_GT(dolphin.load(retraces) - held_at, 100U);

  dolphin.release();
  EXPECT_EQ(rejoin(dolphin, listener), "procscope did not answer, so the game went on");
}

TEST(Dolphin, AFullRingLosesNothingBeforeTheGap) {
  Dolphin dolphin({.demo = "crowded", .speed = 0});
  Listener listener(dolphin);
  listener.run_to_exact_attach();
  listener.run_frames(1);
  ASSERT_TRUE(eventually([&] { return !dolphin.is_hooked(); }));
  listener.run_to(EventKind::Gap);

  // Each frame, the same 251 procs ask whether to go on waiting.
  std::map<Frame, int> waits;
  for (const Event& event : listener.of_kind(EventKind::Instruction)) {
    if (dolphin.load(event.address) == 0x2014) ++waits[event.frame];
  }
  EXPECT_GT(waits.size(), 200U);
  for (Frame frame = 2; frame + 1 < waits.size(); ++frame) ASSERT_EQ(waits[frame], 251) << frame;
}

TEST(Dolphin, KilledInMidRunItClosesTheTargetAfterItsLastEvents) {
  Dolphin dolphin({.speed = 5});
  dolphin.wait_frames(30);  // Each new dictionary waits for the host.
  Listener listener(dolphin);
  listener.run_to_exact_attach();
  const std::uint32_t from = dolphin.record_count();
  listener.run_frames(1);
  dolphin.wait_frames(20);
  const std::uint32_t surely_recorded = dolphin.record_count() - from;
  dolphin.wait_frames(2);
  dolphin.process().signal(SIGKILL);

  EXPECT_FALSE(listener.run_until([] { return false; }));
  EXPECT_GE(story_of(listener.events).size(), surely_recorded);
  EXPECT_EQ(listener.target->run(listener), RunResult::Closed);
  EXPECT_EQ(listener.target->capture().u32(Address(0x80000000)), 0x47464545U);
}

TEST(Dolphin, PausingLosesNothing) {
  Dolphin dolphin({.window = true});
  Listener listener(dolphin);
  listener.run_to_exact_attach();
  const std::uint32_t from = dolphin.record_count() - 1;
  listener.run_frames(2);
  dolphin.press("F10");
  wait_until_paused(dolphin, &listener);
  dolphin.press("F10");
  listener.run_frames(10);

  const auto told = story_of(listener.events);
  const auto record = dolphin.record(from, from + static_cast<std::uint32_t>(told.size()));
  EXPECT_EQ(difference(told, story_of(record)), "");
}

TEST(Dolphin, AttachedWhilePausedItStartsInexactAndTurnsExact) {
  Dolphin dolphin({.window = true});
  dolphin.press("F10");
  wait_until_paused(dolphin, nullptr);
  Listener listener(dolphin);
  listener.run_to(EventKind::Attached);
  EXPECT_FALSE(listener.target->capabilities().exact);
  EXPECT_FALSE(listener.of_kind(EventKind::Start).empty());

  // The game is held from its first hook, and pressing a key may outlast its patience.
  dolphin.hold_after(0);
  dolphin.press("F10");
  dolphin.release();
  rejoin(dolphin, listener);
}

TEST(Dolphin, LoadingAStateFromBeforeTheAttachIsAGap) {
  Dolphin dolphin({.window = true});
  dolphin.save_state();
  Listener listener(dolphin);
  listener.run_to_exact_attach();
  listener.run_frames(2);
  dolphin.press("F1");
  EXPECT_EQ(rejoin(dolphin, listener), "a savestate was loaded");
}

TEST(Dolphin, AStateSavedWhileAttachedLoadsAsAGapAndPlaysOnWithNoHost) {
  Dolphin dolphin({.window = true});
  {
    Listener listener(dolphin);
    listener.run_to_exact_attach();
    listener.run_to(EventKind::Instruction, {EventKind::Instruction});
    auto saving = std::async(std::launch::async, [&] { dolphin.save_state(); });
    while (saving.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
      listener.target->keep_alive();
    }
    saving.get();

    listener.run_frames(30);
    EXPECT_TRUE(listener.of_kind(EventKind::Gap).empty());
    dolphin.press("F1");
    EXPECT_EQ(rejoin(dolphin, listener), "a savestate was loaded");
  }
  ASSERT_FALSE(dolphin.is_hooked());
  dolphin.press("F1");
  ASSERT_TRUE(eventually([&] { return dolphin.is_hooked(); }));
  dolphin.wait_frames(10);
  EXPECT_FALSE(dolphin.is_hooked());
}

TEST(Dolphin, HooksThatTheGameOverwritesAreAGapAndGoInAgain) {
  Dolphin dolphin({.speed = 5});
  Listener listener(dolphin);
  listener.run_to_exact_attach();
  listener.run_frames(1);
  dolphin.store(dolphin.address_of("gProcessDictionary0"), dolphin.address_of("op_end").value());
  EXPECT_EQ(rejoin(dolphin, listener), "the game overwrote the hooks");
}

TEST(Dolphin, AnAnswerThatOnlyUncachedMemoryShowsTakesTheHooksOut) {
  // That is how the write-back cache of newer Dolphins looks from outside.
  Dolphin dolphin;
  dolphin.hold();
  Listener listener(dolphin);
  ASSERT_TRUE(dolphin.is_hooked());
  dolphin.store(Address(AGENT_STORE + STORE_ANSWER),
                dolphin.load(Address(AGENT_STATE + STATE_WANTED)));
  listener.run_until([&] { return !dolphin.is_hooked(); });
  dolphin.release();
  listener.run_frames(3);
  EXPECT_FALSE(listener.target->capabilities().exact);
}

TEST(Dolphin, InTheQtProgramAGameThatIsStoppedClosesTheTargetAndTheNextIsANewOne) {
  Dolphin dolphin({.qt = true});
  Listener listener(dolphin);
  listener.run_to_exact_attach();
  expect_exact_from_here(dolphin, listener);

  dolphin.press("Escape");
  EXPECT_FALSE(listener.run_until([] { return false; }));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "is running no game",
                      error_of([&] { Listener{dolphin}; }));

  dolphin.play_again();
  Listener next(dolphin);
  next.run_to_exact_attach();
  expect_exact_from_here(dolphin, next);
  EXPECT_EQ(listener.target->run(listener), RunResult::Closed);
}

}  // namespace
}  // namespace procscope::test
