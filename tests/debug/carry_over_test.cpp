#include <gtest/gtest.h>

#include "commands/rebuild.h"
#include "tests/debug/demo_debugger.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

/// The demo counts in this byte of its save how often it has been switched on or reset.
constexpr std::size_t kBootCount = 1;

TEST(CarryOver, TheReplayBeginsWithTheOldSaveAndNeverWritesTheFile) {
  const TempDir folder;
  const auto file = folder.write("hack.sav", std::string("E\x05\x09") + std::string(0x7FFD, '\0'));
  DemoDebugger old("demo", {}, {.battery = file, .keep_battery = true});
  for (const char* line : {"frame 30", "reset", "frame 30", "reset", "frame 30", "goto 25"})
    old.go(line);
  const auto carried = old.ask("rebuild").carry_over;
  const std::string saved = read_text(file);
  ASSERT_EQ(saved[kBootCount], 8);

  DemoDebugger now("demo", {},
                   {.battery = file, .keep_battery = true, .save_from = carried->first_state});
  replay_request(carried).call(now.debugger());
  Player& player = *now.debugger().run().target().player();
  player.store_battery();
  EXPECT_EQ(now.ram(), old.ram());
  EXPECT_TRUE(read_text(file) == saved);

  now.go("goto 90");
  player.store_battery();
  EXPECT_TRUE(read_text(file) == saved);

  // What the player does from here on is saved as ever, on top of what the replay did.
  for (const char* line : {"reset", "frame 30"}) now.go(line);
  player.store_battery();
  EXPECT_EQ(read_text(file)[kBootCount], 9);
}

Story story_of_starts(const std::vector<std::pair<Frame, std::string>>& starts) {
  Story story;
  LifetimeId id = 0;
  for (const auto& [frame, name] : starts) {
    story.observe({.frame = frame, .what = ProcStarted{.id = ++id, .name = name}});
  }
  return story;
}

TEST(Story, TheOrderWithinAFrameDoesNotCountButTheNumberDoes) {
  const Story old = story_of_starts({{1, "A"}, {1, "B"}, {4, "C"}});
  EXPECT_FALSE(Story::compare(old, 9, story_of_starts({{1, "B"}, {1, "A"}, {4, "C"}}), 9));
  const auto parting = Story::compare(old, 9, story_of_starts({{1, "A"}, {1, "B"}, {1, "B"}}), 9);
  ASSERT_TRUE(parting);
  EXPECT_EQ(std::tuple(parting->frame, parting->proc, parting->old_count, parting->new_count),
            std::tuple(1U, "B", 1U, 2U));
}

TEST(Story, NothingIsMissingFromAFrameThatHasNotEnded) {
  const Story whole = story_of_starts({{4, "A"}, {4, "B"}});
  const Story part = story_of_starts({{4, "A"}});
  EXPECT_FALSE(Story::compare(whole, 5, part, 4));
  EXPECT_FALSE(Story::compare(part, 4, whole, 5));
  EXPECT_TRUE(Story::compare(whole, 4, part, 5));
}

}  // namespace
}  // namespace procscope::test
