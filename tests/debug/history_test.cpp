#include <gtest/gtest.h>

#include <random>
#include <set>

#include "tests/debug/demo_debugger.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

std::vector<std::pair<Address, LifetimeId>> ids(const View& view) {
  std::vector<std::pair<Address, LifetimeId>> all;
  for (const Proc& proc : view.snapshot.procs) all.emplace_back(proc.address, proc.id);
  return all;
}

/// A second game that is given the same input, and never goes back, must arrive at the same.
void expect_same_as_straight_run(DemoDebugger& game) {
  Run& run = game.debugger().run();
  const InputLog input = run.input().log();
  DemoDebugger straight("demo",
                        {.video = true, .keys = [&](Frame frame) { return input.at(frame); }});
  Run& other = straight.debugger().run();
  while (other.position() < run.position()) {
    other.advance([&](const Event&) { return other.position() >= run.position(); });
  }
  ASSERT_EQ(other.position(), run.position());
  EXPECT_TRUE(straight.ram() == game.ram());
  EXPECT_EQ(ids(view_of(other)), ids(view_of(run)));
  if (run.position().frame != 0) {
    EXPECT_TRUE(view_of(other).picture.pixels == view_of(run).picture.pixels);
  }
}

class RandomTravel : public testing::TestWithParam<unsigned> {};

TEST_P(RandomTravel, ArrivesWhereAStraightRunDoes) {
  std::mt19937 random(GetParam());
  const auto below = [&](Frame limit) { return std::to_string(1 + random() % limit); };
  DemoDebugger game("demo", {.video = true});
  for (int i = 1; i <= 40; ++i) {
    const std::vector<std::string> lines = {
        "step " + below(30),
        "frame " + below(40),
        "frame " + below(40),
        "back " + below(60),
        "back-frame " + below(20),
        "goto " + below(game.view()->newest_frame + 10),
        "press " + describe_buttons(static_cast<Buttons>(1U << random() % 10)),
        random() % 4 == 0 ? "reset" : "press none"};
    const std::string& line = lines[random() % lines.size()];
    SCOPED_TRACE(line);
    game.go(line);
    if (i % 10 == 0) expect_same_as_straight_run(game);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomTravel, testing::Range(1U, 7U));

TEST(History, StepsAndThenAsManyBacksVisitTheSameInstructions) {
  DemoDebugger game;
  game.go("frame 140");
  std::vector<Stop> visited;
  std::set<std::uint32_t> trees;
  for (int i = 0; i < 250; ++i) {
    visited.push_back(game.go("step"));
    trees.insert(game.view()->snapshot.proc_at(visited.back().proc)->tree.value());
  }
  ASSERT_TRUE(trees.contains(0)) << "no step was inside the interrupt";
  ASSERT_GT(visited.back().position.frame,
            visited.front().position.frame + Keyframes::kUsualSpacing);

  for (visited.pop_back(); !visited.empty(); visited.pop_back()) {
    const Stop stop = game.go("back");
    ASSERT_EQ(stop.position, visited.back().position);
    ASSERT_EQ(stop.at, visited.back().at);
    ASSERT_EQ(stop.id, visited.back().id);
  }
}

TEST(History, GoingBackTooFarStopsAtTheBeginning) {
  DemoDebugger game;
  const Stop first = game.go("step");
  game.go("frame 40");
  EXPECT_EQ(game.go("back 100000").position.frame, 0U);
  EXPECT_TRUE(game.view()->past);
  EXPECT_EQ(game.go("step").position, first.position);
}

TEST(History, OneCommandGoesToALifetimesStartOrEnd) {
  DemoDebugger game;
  const Stop start = game.go("until FadeIn");
  const Stop end = game.go("finish");
  game.go("frame 100");
  const std::string id = " #" + std::to_string(start.id) + " ";
  EXPECT_EQ(game.go("goto end" + id + std::to_string(end.position.frame)).position, end.position);
  EXPECT_EQ(game.go("goto start" + id + std::to_string(start.position.frame)).position,
            start.position);
}

TEST(History, AFindingCanBeVisitedJustBeforeItHappens) {
  DemoDebugger game("missing-label");
  game.go("break finding");
  const Stop found = game.go("continue 2000");
  ASSERT_EQ(found.kind, StopKind::Breakpoint);
  EXPECT_TRUE(game.text().starts_with("GOTO"));
  game.go("delete 1");
  game.go("frame 30");
  const std::uint64_t count = game.view()->findings.at(0).count;
  EXPECT_EQ(game.go("goto finding 1").position, found.position);
  game.go("goto 5");
  EXPECT_EQ(game.view()->findings.at(0).count, count);
}

TEST(History, AReplayLogsNothingTwiceAndANewFutureUsesNoIdAgain) {
  std::vector<Record> straight;
  DemoDebugger reference;
  reference.debugger().run().start_log(std::make_unique<RecordList>(straight), true);
  reference.go("frame 120");

  std::vector<Record> records;
  DemoDebugger game;
  game.debugger().run().start_log(std::make_unique<RecordList>(records), true);
  for (const char* line : {"frame 70", "step 3", "back 40", "step 50", "goto 10", "goto 120"}) {
    game.go(line);
  }
  ASSERT_EQ(records.size(), straight.size());

  for (const char* line : {"goto 60", "press A", "frame 100"}) game.go(line);
  EXPECT_FALSE(game.view()->past);
  EXPECT_TRUE(std::holds_alternative<Gap>(records.at(straight.size()).what));
  std::set<LifetimeId> started;
  for (const Record& record : records) {
    if (const auto* start = std::get_if<ProcStarted>(&record.what)) {
      EXPECT_TRUE(started.insert(start->id).second);
    } else if (const auto* end = std::get_if<ProcEnded>(&record.what)) {
      EXPECT_TRUE(started.contains(end->id));
    }
  }
}

TEST(History, ALoadedStateAndAResetRewind) {
  const TempDir folder;
  const std::string state = " \"" + (folder / "a.ss1").string() + '"';
  DemoDebugger game;
  for (const std::string& line :
       {std::string("frame 30"), "save-state" + state, std::string("frame 20"),
        "load-state" + state, std::string("reset"), std::string("goto 90")}) {
    game.go(line);
  }
  const Bytes ram = game.ram();
  const auto procs = ids(*game.view());
  game.go("goto 20");
  game.go("goto 90");
  EXPECT_TRUE(game.ram() == ram);
  EXPECT_EQ(ids(*game.view()), procs);
}

TEST(History, TheSaveMemoryRewindsAndAReplayNeverWritesTheBatteryFile) {
  const TempDir folder;
  const auto battery = folder / "game.sav";
  const auto boots = [&] { return read_text(battery).at(1); };
  DemoDebugger game("demo", {}, {.battery = battery, .keep_battery = true});
  for (const char* line : {"frame 70", "reset", "goto 240"}) game.go(line);
  EXPECT_EQ(boots(), 2);

  for (const char* line : {"goto 5", "frame 60"}) game.go(line);
  EXPECT_EQ(boots(), 2);
  for (const char* line : {"press B", "frame 180"}) game.go(line);
  game.debugger().run().close();
  EXPECT_EQ(boots(), 2) << "the game has not saved in the new future";
  for (const char* line : {"reset", "frame 20"}) game.go(line);
  EXPECT_EQ(boots(), 2) << "the new future counts on from the one boot that it has had";
}

TEST(Keyframes, ThinOutWithinTheirBudgetAndRestoreExactly) {
  constexpr std::uint64_t kBudget = 12U << 20U;
  constexpr Frame kLast = 60000;
  const auto machine_at = [](Frame frame) {
    Bytes machine(100000, 7);
    std::fill_n(machine.begin(), 9000, static_cast<std::uint8_t>(frame / Keyframes::kUsualSpacing));
    return machine;
  };
  Keyframes keyframes(kBudget);
  for (Frame frame = 0; frame <= kLast; frame += Keyframes::kUsualSpacing) {
    keyframes.add(frame, {.machine = machine_at(frame)}, {});
    ASSERT_LE(keyframes.size_in_bytes(), kBudget);
  }
  EXPECT_EQ(keyframes.at_or_before(kLast - 3599), kLast - 3600);
  for (Frame frame = 0; frame < kLast; frame += 997) {
    const Frame keyframe = keyframes.at_or_before(frame);
    EXPECT_LT(frame - keyframe, 1000U);
    EXPECT_TRUE(keyframes.checkpoint(keyframe).machine == machine_at(keyframe));
  }
  keyframes.cut(0);
  EXPECT_LT(keyframes.size_in_bytes(), 150000U);
}

}  // namespace
}  // namespace procscope::test
