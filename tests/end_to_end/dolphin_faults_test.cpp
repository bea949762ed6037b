// Whatever happens to the program, the game goes on and the log is whole.

#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <random>
#include <set>
#include <thread>

#include "dolphin-scripts/agent/protocol.h"
#include "guest/format.h"
#include "tests/end_to_end/program.h"
#include "tests/support/dolphin.h"
#include "tests/support/rounds.h"

namespace procscope::test {
namespace {

/// The crowd soon fills the ring, and a slow emulated CPU soon gets through two seconds of
/// patience.
DolphinOptions impatient() {
  return {.demo = "crowded",
          .speed = 0,
          .arguments = {"-C", "Dolphin.Core.OverclockEnable=True", "-C",
                        "Dolphin.Core.Overclock=0.06"}};
}

/// It has its header, every line parses, and from one gap to the next each proc starts once before
/// anything else.
void expect_whole(const std::string& log) {
  ASSERT_FALSE(log.empty());
  EXPECT_EQ(log.back(), '\n');
  EXPECT_EQ(json_lines(log).front()["event"], "header");
  std::set<int> alive;
  for (const Json& line : json_lines(log)) {
    const std::string event = line["event"];
    const bool fits = event == "start"  ? alive.insert(line["id"].get<int>()).second
                      : event == "exec" ? alive.contains(line["id"])
                      : event == "end"  ? alive.erase(line["id"].get<int>()) == 1
                                        : true;
    ASSERT_TRUE(fits) << line;
  }
}

/// As eventually(), but without sleeping, for what lasts microseconds.
bool spin_until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::yield();
  }
  return true;
}

enum Moment : std::uint8_t { kInstalling, kLogging, kStepping, kRemoving, kMoments };

class Faults : public testing::TestWithParam<int> {
 protected:
  /// Starts the program, and returns at a seeded point of that moment.
  std::unique_ptr<Process> reach(Moment moment) {
    std::filesystem::remove(log);
    const Address session(AGENT_STATE + STATE_WANTED);
    const std::uint32_t last_session = dolphin.load(session);
    using Words = std::vector<std::string>;
    // The leak check at exit waits for a SIGSTOP of its own, which a SIGCONT would throw away.
    auto program = std::make_unique<Process>(
        procscope_command(moment == kStepping
                              ? Words{"debug", dolphin.target()}
                              : Words{"log", dolphin.target(), "-o", log, "--instructions"}),
        GetParam() == SIGSTOP ? Words{"ASAN_OPTIONS=detect_leaks=0"} : Words{});
    if (moment == kStepping)
      program->write(fmt::format("log \"{}\" instructions\nstep 2000\n", log.string()));

    EXPECT_TRUE(spin_until([&] {
      const std::uint32_t now = dolphin.load(session);
      return (now != last_session && now != 0) || program->exited();
    })) << program->err();
    if (moment != kInstalling) {
      EXPECT_TRUE(eventually([&] { return written().find('\n') != std::string::npos; }))
          << program->err();
    }
    if (moment == kRemoving) program->signal(SIGTERM);
    const unsigned longest = moment == kInstalling ? 200 : moment == kRemoving ? 3000 : 30000;
    // This delay chooses where the signal lands. Nothing depends on its length.
    std::this_thread::sleep_for(std::chrono::microseconds(random() % longest));
    return program;
  }

  std::string written() const { return std::filesystem::exists(log) ? read_text(log) : ""; }

  Dolphin dolphin{impatient()};
  TempDir folder;
  std::filesystem::path log = folder / "log.jsonl";
  std::mt19937 random{static_cast<unsigned>(GetParam())};
};

INSTANTIATE_TEST_SUITE_P(EachSignal, Faults, testing::Values(SIGKILL, SIGSTOP, SIGINT));

TEST_P(Faults, TheGameRunsOnAndTheLogIsWholeAfterASignalAtSeededMoments) {
  const int signal = GetParam();
  for (unsigned round = 0; round < rounds(36) && !HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const auto moment = static_cast<Moment>(round % kMoments);
    const auto program = reach(moment);
    program->signal(signal);
    if (signal != SIGINT) {
      // Left alone, the agent takes its own hooks out.
      ASSERT_TRUE(eventually([&] { return !dolphin.is_hooked(); }));
      dolphin.wait_frames(3);
    }
    if (signal == SIGSTOP) {
      program->signal(SIGCONT);
      dolphin.wait_frames(3);
      program->signal(SIGTERM);
    }
    const Outcome outcome = program->finish();
    if (signal != SIGKILL) {
      EXPECT_EQ(outcome.status, 0) << outcome.err;
    }
    ASSERT_TRUE(eventually([&] { return !dolphin.is_hooked(); }));
    dolphin.wait_frames(3);
    std::string text = written();
    // The kernel may cut a killed process off in the middle of a write.
    if (signal == SIGKILL) text.resize(text.rfind('\n') + 1);
    const bool killed_before_its_log = signal == SIGKILL && moment == kInstalling && text.empty();
    if (!killed_before_its_log) expect_whole(text);
    if (signal != SIGKILL) {
      EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("event":"start")", text);
    }
  }
  EXPECT_EQ(dolphin.boots(), 1U) << "the demo crashed";
}

TEST(DolphinFaults, ASuspendedProgramLogsAGapAndGoesOn) {
  Dolphin dolphin(impatient());
  Process program(procscope_command({"log", dolphin.target(), "-o", "-"}));
  program.read_line();
  program.signal(SIGSTOP);
  ASSERT_TRUE(eventually([&] { return !dolphin.is_hooked(); }));
  program.signal(SIGCONT);
  while (Json::parse(program.read_line())["event"] != "gap") continue;
  while (!Json::parse(program.read_line()).value("existing", false)) continue;
  while (Json::parse(program.read_line())["event"] != "end") continue;
  program.signal(SIGINT);
  expect_whole(program.finish().out);
}

TEST(DolphinFaults, WhenDolphinIsKilledTheLogKeepsAllThatItHad) {
  Dolphin dolphin({.speed = 5});
  Process program(procscope_command({"log", dolphin.target(), "-o", "-", "--frames", "1000000"}));
  while (Json::parse(program.read_line())["event"] != "end") continue;
  dolphin.process().signal(SIGKILL);
  const Outcome outcome = program.finish();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "stopped the game, or exited", outcome.err);
  expect_whole(outcome.out);
}

TEST(DolphinFaults, AFullDiskIsAnErrorThatLeavesNoHook) {
  Dolphin dolphin({.speed = 5});
  const TempDir folder;
  std::filesystem::create_symlink("/dev/full", folder / "log.jsonl");
  const Outcome outcome = run_procscope({"log", dolphin.target(), "-o", folder / "log.jsonl"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "No space left", outcome.err);
  EXPECT_FALSE(dolphin.is_hooked());
  dolphin.wait_frames(3);
}

TEST(DolphinFaults, AReaderThatStallsNeverHoldsTheGameAndIsToldOfTheGap) {
  Dolphin dolphin(impatient());
  // The reader waits for a line on its own input before it takes any of the log.
  Process pipeline(
      {"sh", "-c",
       R"(exec 3<&0; "$0" log "$1" -o - --instructions | { read -r go <&3; sed '/"gap"/q'; })",
       build_path("bin/procscope"), dolphin.target()});
  ASSERT_TRUE(eventually([&] { return dolphin.is_hooked(); }));
  ASSERT_TRUE(eventually([&] { return !dolphin.is_hooked(); }));
  dolphin.wait_frames(3);
  pipeline.write("\n");
  const std::string log = pipeline.finish().out;
  expect_whole(log);
  EXPECT_EQ(json_lines(log).back()["event"], "gap");
}

}  // namespace
}  // namespace procscope::test
