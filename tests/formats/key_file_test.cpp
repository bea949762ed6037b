#include "formats/key_file.h"

#include <gtest/gtest.h>

#include <random>

#include "tests/formats/sample_run.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

std::string keys_v1() { return read_text(source_path("tests/formats/data/v1/run.keys")); }

std::vector<Buttons> first_frames(std::string_view text, Frame count) {
  const KeyScript script(text, "a.keys");
  std::vector<Buttons> buttons;
  for (Frame frame = 0; frame < count; ++frame) buttons.push_back(script.at(frame).buttons);
  return buttons;
}

void expect_input(const KeyScript& script, const std::vector<FrameInput>& input) {
  for (Frame frame = 0; frame < input.size(); ++frame) {
    EXPECT_EQ(script.at(frame).buttons, input[frame].buttons) << frame;
    EXPECT_EQ(script.at(frame).reset, input[frame].reset) << frame;
  }
  EXPECT_EQ(script.at(input.size()).buttons, 0);
}

std::string key_error(std::string_view text) {
  return error_of([&] { const KeyScript script(text, "a.keys"); });
}

TEST(KeyFile, AVersion1FileGivesItsButtonsHoweverItWasSaved) {
  for (const std::string& text : as_people_save(keys_v1())) {
    expect_input({text, "a.keys"}, sample_input());
  }
}

TEST(KeyFile, RangesAndButtonsMayBeSpeltInSeveralWays) {
  for (const char* text : {"1-2 A+Up", "1 - 2\tup, a", "1..2: A UP # go", "2 A Up\n1,A,Up"}) {
    EXPECT_EQ(first_frames(text, 4), (std::vector<Buttons>{0, 0x41, 0x41, 0})) << text;
  }
}

TEST(KeyFile, LinesThatOverlapAddUp) {
  EXPECT_EQ(first_frames("0-3 A\n1-2 A+B\n2 none\n3 -", 5), (std::vector<Buttons>{1, 3, 3, 1, 0}));
}

TEST(KeyFile, ARangeWithNoEndGoesOnForEver) {
  const KeyScript script("5- Start", "a.keys");
  EXPECT_EQ(script.at(4).buttons, 0);
  EXPECT_EQ(script.at(1'000'000'000'000).buttons, 0x008);
}

TEST(KeyFile, AMistakeIsNamedWithItsLine) {
  EXPECT_HAS(key_error("1 A\r\n\r\n3 X"), "a.keys:3: \"X\" is not a button");
  EXPECT_HAS(key_error("A 1"), "a.keys:1: A line starts with a frame");
  EXPECT_HAS(key_error("9-3 A"), "ends before it begins");
  EXPECT_HAS(key_error("1,200 A"), "\"200\" is not a button");
  EXPECT_HAS(key_error("99999999999999999999 A"), "too large");
  EXPECT_HAS(key_error("1-2 reset"), "not a range");
  EXPECT_HAS(key_error("# procscope keys 2\n"), "newer procscope");
}

TEST(KeyRecorder, ItWritesALineForEachRunOfFrames) {
  const TempDir folder;
  const auto recorder = open_key_recorder(folder / "a.keys");
  Frame frame = 0;
  for (const FrameInput& input : sample_input()) recorder->write(frame++, input);
  recorder->close();
  EXPECT_EQ(read_text(folder / "a.keys"), keys_v1());
}

TEST(KeyRecorder, AfterGoingBackTheFileHoldsOnlyTheWayTakenLast) {
  const TempDir folder;
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    const auto recorder = open_key_recorder(folder / "a.keys");
    std::vector<FrameInput> run;
    for (int i = 0; i < 300; ++i) {
      if (random() % 10 == 0) run.resize(run.size() - random() % (run.size() / 4 + 1));
      run.push_back({static_cast<Buttons>(random() % 3), random() % 20 == 0});
      recorder->write(run.size() - 1, run.back());
    }
    recorder->close();
    expect_input(read_key_file(folder / "a.keys"), run);
  }
}

}  // namespace
}  // namespace procscope::test
