#include <gtest/gtest.h>

#include "commands/commands.h"
#include "formats/recording_file.h"
#include "tests/end_to_end/program.h"

namespace procscope::test {
namespace {

class Replay : public testing::Test {
 protected:
  void SetUp() override {
    const std::string keys = folder.write("play.keys", "60-62 Start\n90-140 Down\n");
    logged = run_procscope({"log", "demo:gba", "-o", "-", "--instructions", "--frames", "300",
                            "--keys", keys, "--record", recording})
                 .out;
  }
  static Outcome log_of(const std::string& target, const std::string& file) {
    return run_procscope({"log", target, "-o", "-", "--instructions", "--replay", file});
  }
  /// The recording, written again with a change.
  std::string altered(const std::function<void(RunOrigin&)>& origin, Buttons buttons) {
    Recording run = read_recording(recording).recording;
    origin(run.origin);
    const auto sink = open_recorder(folder / "altered.rec", run.origin);
    for (Frame frame = 0; frame < run.input.size(); ++frame) {
      FrameInput input = run.input.at(frame);
      input.buttons |= buttons;
      sink->write(frame, input);
    }
    sink->close();
    return folder / "altered.rec";
  }

  TempDir folder;
  std::string recording = folder / "run.rec";
  std::string logged;
};

TEST_F(Replay, GivesTheLogOfTheRunThatWasRecorded) {
  EXPECT_NE(logged.find("\"Menu\""), std::string::npos) << "the keys had no effect";
  const Outcome again = log_of("demo:gba", recording);
  EXPECT_EQ(again.err, "");
  EXPECT_TRUE(again.out == logged);
}

TEST_F(Replay, CanBeSteppedThroughAndRecordedAgainFromTheConsole) {
  const std::string copy = folder / "copy.rec";
  const auto replies = console_json(
      {"demo:gba", "--replay", recording},
      "break start Menu\ncontinue 300\nrecord " + quote_argument(copy) + "\nback 9\ngoto 300\n");
  EXPECT_EQ(replies.at(1)["text"], "NAME \"Menu\"");
  EXPECT_TRUE(log_of("demo:gba", copy).out == logged);
}

TEST_F(Replay, AnotherRomIsNamedAsSuch) {
  const Outcome outcome = log_of("demo:gba/orphan", recording);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_NE(outcome.err.find("another ROM"), std::string::npos) << outcome.err;
}

TEST_F(Replay, AnotherEmulatorVersionIsNamedAndStillOpens) {
  const Outcome outcome =
      log_of("demo:gba", altered([](RunOrigin& run) { run.emulator_version = "mGBA 0.9"; }, 0));
  EXPECT_NE(outcome.err.find("recorded on mGBA 0.9"), std::string::npos) << outcome.err;
  EXPECT_TRUE(outcome.out == logged);
}

TEST_F(Replay, OneThatDriftsIsCaught) {
  const Outcome outcome = log_of("demo:gba", altered([](RunOrigin&) {}, parse_buttons("Right")));
  EXPECT_EQ(outcome.status, 2);
  EXPECT_NE(outcome.err.find("drifted: at frame 120"), std::string::npos) << outcome.err;
}

}  // namespace
}  // namespace procscope::test
