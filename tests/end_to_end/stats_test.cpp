// `procscope stats`, against what the demos themselves have recorded.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "tests/end_to_end/program.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/dolphin.h"
#include "tests/support/gba_record.h"

namespace procscope::test {
namespace {

/// The figures of each script, worked out from a demo's record.
class RecordedLives {
 public:
  void start(std::uint32_t slot, std::uint32_t script, std::uint64_t frame) {
    alive_[slot] = {script, frame};
    ++scripts_[script].lives;
  }
  void end(std::uint32_t slot, std::uint64_t frame) {
    const auto life = alive_.extract(slot);
    if (life) scripts_[life.mapped().first].lengths.push_back(frame - life.mapped().second);
  }
  void count_starter(std::uint32_t script, std::uint32_t caller) {
    ++scripts_[script].callers[to_string(Address(caller))];
  }

  /// Lives that began before the record did are left out of both.
  void expect_equal_to(const Json& stats) const {
    std::size_t compared = 0;
    for (const Json& script : stats.at("scripts")) {
      if (script.at("existing") == script.at("lives")) continue;
      const std::uint32_t address = parse_address(script.at("script").get<std::string>())->value();
      const Script& own = scripts_.at(address);
      ++compared;
      EXPECT_EQ(script.at("lives"), own.lives) << script;
      EXPECT_EQ(script.at("alive").size(), own.lives - own.lengths.size()) << script;
      EXPECT_EQ(script.at("frames"), own.frames()) << script;
      for (const Json& starter : script.at("started_by")) {
        // The record knows only the native call, and not a script's instruction.
        const auto caller = own.callers.find(starter.at("at"));
        if (caller == own.callers.end() || script.at("started_by").size() != own.callers.size())
          continue;
        EXPECT_EQ(starter.at("count"), caller->second) << script;
      }
    }
    EXPECT_EQ(compared, scripts_.size());
    EXPECT_GT(compared, 5U);
  }

 private:
  struct Script {
    std::size_t lives = 0;
    std::vector<std::uint64_t> lengths;
    std::map<std::string, int> callers;

    Json frames() const {
      if (lengths.empty()) return {};
      return {{"measured", lengths.size()},
              {"shortest", std::ranges::min(lengths)},
              {"longest", std::ranges::max(lengths)},
              {"mean", std::accumulate(lengths.begin(), lengths.end(), 0.0) /
                           static_cast<double>(lengths.size())}};
    }
  };

  std::map<std::uint32_t, std::pair<std::uint32_t, std::uint64_t>> alive_;
  std::map<std::uint32_t, Script> scripts_;
};

TEST(Stats, TheyEqualTheCartridgesOwnRecord) {
  constexpr Frame kFrames = 900;
  const TempDir folder;
  const std::string log = folder / "a.jsonl";
  ASSERT_EQ(
      run_procscope({"log", "demo:gba", "--frames", std::to_string(kFrames), "-o", log}).status, 0);

  BareGba bare(demo_rom("demo"));
  GbaRecordReader record;
  for (Frame frame = 0; frame < kFrames; ++frame) {
    bare.run(1);
    record.drain(bare.memory(), frame);
  }
  RecordedLives own;
  for (const GbaRecorded& entry : record.entries()) {
    if (entry.kind == RECORD_START) own.start(entry.slot, entry.address, entry.frame);
    if (entry.kind == RECORD_END) own.end(entry.slot, entry.frame);
  }
  own.expect_equal_to(procscope_json({"stats", log}));
}

TEST(Stats, TheyEqualTheGameCubeDemosOwnRecord) {
  const TempDir folder;
  const std::string log = folder / "a.jsonl";
  Dolphin dolphin({.speed = 20});
  dolphin.hold();
  dolphin.soft_reset();
  // The reset and the root's start come before the log does.
  const std::uint32_t from = dolphin.record_count() + 2;
  Process program(
      procscope_command({"log", dolphin.target(), "--instructions", "--frames", "400", "-o", log}));
  ASSERT_TRUE(eventually([&] { return dolphin.is_hooked() || program.exited(); }));
  dolphin.release();
  ASSERT_EQ(program.finish().status, 0);

  const auto count = static_cast<std::uint32_t>(lines_of(read_text(log)).size()) - 2;
  const auto record = dolphin.record(from, from + count);
  RecordedLives own;
  for (const GcRecordEntry& entry : record) {
    // The log's frame 0 also holds what the reset did.
    const std::uint64_t frame = std::max(entry.frame, record.front().frame + 1);
    if (entry.kind == kGcRecordEnd) own.end(entry.proc, frame);
    if (entry.kind != kGcRecordStart) continue;
    own.start(entry.proc, entry.value, frame);
    own.count_starter(entry.value, entry.caller);
  }
  own.expect_equal_to(procscope_json({"stats", log}));
}

constexpr std::string_view kSmallLog = R"({"event":"header","schema":1,"game":"FE8U","exact":true}
{"event":"start","frame":0,"id":1,"script":"0x08000100","name":"Main","existing":true}
{"event":"start","frame":2,"id":2,"script":"0x08000200","name":"Fade","by":1,"caller":"0x08001004"}
{"event":"end","frame":5,"id":2,"frames":3,"reason":"script","by":2}
{"event":"start","frame":5,"id":3,"script":"0x08000200","name":"Fade","by":2,"caller":"0x08001004"}
{"event":"end","frame":15,"id":3,"frames":10,"reason":"ended","by":1,"caller":"0x08002000"}
{"event":"start","frame":20,"id":4,"script":"0x08000200","name":"Fade","by":1,"caller":"0x08001004"}
{"event":"gap","frame":21,"why":"a savestate was loaded"}
{"event":"end","frame":21,"id":4,"frames":1,"reason":"unknown"}
{"event":"start","frame":21,"id":5,"script":"0x08000200","name":"Fade","existing":true}
{"event":"end","frame":30,"id":5,"fra)";

TEST(Stats, OneProcsLivesSayWhoStartedAndEndedThemUpToWhereTheLogWasCut) {
  const TempDir folder;
  const std::string log = folder.write("a.jsonl", kSmallLog);
  const std::string symbols = folder.write("a.sym", "08001000 StartFade\n08000200 ProcScr_Fade\n");
  const Outcome outcome = run_procscope({"stats", log, "procscr_f*", "--symbols", symbols});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(
      lines_of(outcome.out),
      testing::ElementsAre(
          "Fade #2: started in frame 2 by Main, at StartFade+0x4; ended in frame 5 by its own "
          "script; 3 frames",
          "Fade #3: started in frame 5 by Fade, at StartFade+0x4; ended in frame 15 by Main, at "
          "0x08002000; 10 frames",
          "Fade #4: started in frame 20 by Main, at StartFade+0x4; lost in a gap in frame 21",
          "Fade #5: already alive in frame 21; still alive", "",
          "Fade: 4 lifetimes, of 3 to 10 frames, 6.5 on average",
          "  2  started by Main, at StartFade+0x4", "  1  started by Fade, at StartFade+0x4",
          "  1  already alive", "  1  ended by Main, at 0x08002000", "  1  ended by its own script",
          "  1  lost in a gap", "  1  still alive: #5",
          "The log was cut short, and is read up to there.",
          "The log has 1 gap. A proc that lived through one counts twice."));

  const Json one = procscope_json({"stats", log, "#3"});
  ASSERT_EQ(one.at("lives").size(), 1U);
  EXPECT_EQ(one.at("lives")[0].at("frames"), 10);
  EXPECT_EQ(one.at("lives")[0].at("ended_by").at("name"), "Main");
  EXPECT_EQ(one.at("cut_short"), true);
}

TEST(Stats, AListThatIsPrintedInPiecesIsOneJsonObject) {
  std::string text = lines_of(kSmallLog).front() + '\n';
  for (int id = 1; id <= 1000; ++id) {
    text += fmt::format(R"({{"event":"start","frame":{0},"id":{0},"script":"0x08000200"}})"
                        "\n"
                        R"({{"event":"end","frame":{0},"id":{0},"frames":0}})"
                        "\n",
                        id);
  }
  const TempDir folder;
  EXPECT_EQ(
      procscope_json({"stats", folder.write("a.jsonl", text), "0x08000200"}).at("lives").size(),
      1000U);
}

TEST(Stats, WhatIsNoLogOrIsNotInItGetsAMessageAndNoOutput) {
  const TempDir folder;
  const std::string log = folder.write("a.jsonl", kSmallLog);
  const std::pair<std::vector<std::string>, std::string> cases[] = {
      {{"stats", "demo:gba"}, "reads a .jsonl log"},
      {{"stats", folder / "none.jsonl"}, "cannot read this log"},
      {{"stats", log, "Fdae", "--json"}, "has no proc \"Fdae\""}};
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = run_procscope(arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, testing::HasSubstr(message));
  }
}

}  // namespace
}  // namespace procscope::test
