// Everything that is computed from events, against each way in which a run's time can break.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "commands/commands.h"
#include "debug/debugger.h"
#include "formats/log_file.h"
#include "formats/log_reader.h"
#include "mgba-plugin/cartridge.h"
#include "tests/end_to_end/program.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "trace/timeline.h"

namespace procscope::test {
namespace {

using Lines = std::vector<std::string>;

/// The demo with all analysis on, under console commands.
class AnalysedDemo {
 public:
  explicit AnalysedDemo(std::string_view demo = "demo")
      : debugger_(open_cartridge(load_rom(demo_rom(demo)), {}),
                  {.analyses = {.findings = true, .costs = true, .details = true},
                   .history = RunOptions::kDefaultHistory}) {}

  /// STATE in a line stands for a savestate's file.
  void run(const Lines& lines) {
    for (std::string line : lines) {
      if (line.ends_with("STATE")) {
        line.replace(line.find("STATE"), 5, quote_argument((folder_ / "a.ss1").string()));
      }
      const auto reply = execute(debugger_, line);
      if (reply && !reply->ok()) throw std::runtime_error(line + " was refused");
      while (debugger_.moving()) debugger_.advance();
    }
  }

  /// Runs `lines` under a log, and returns its file.
  std::filesystem::path log(const std::string& name, const Lines& lines) {
    debugger_.run().start_log(open_log(folder_ / name, {"FE8U", true}), true);
    run(lines);
    debugger_.run().start_log(nullptr, false);
    return folder_ / name;
  }

  std::shared_ptr<const View> view() { return debugger_.view(); }

 private:
  TempDir folder_;
  Debugger debugger_;
};

struct TimeBreak {
  std::string name;
  /// They run 140 frames in all, with the break at about the hundredth.
  Lines lines;
  /// Why those alive at the break end.
  std::string reason;
  /// The game's frame afterwards.
  Frame last = 0;

  friend void PrintTo(const TimeBreak& each, std::ostream* out) { *out << each.name; }
};

/// The demo lags in frame 97, so a proc's turn is open as frame 98 begins.
const std::vector<TimeBreak> kTimeBreaks = {
    {"Reset", {"frame 98", "reset", "frame 42"}, "reset", 140},
    {"SoftReset",
     {"frame 100", "press A+B+Start+Select", "frame 2", "press none", "frame 38"},
     "reset",
     140},
    {"LoadedState",
     {"frame 30", "save-state STATE", "frame 68", "load-state STATE", "frame 41"},
     "unknown",
     140},
    {"StateFromALagFrame",
     {"frame 98", "save-state STATE", "frame 2", "load-state STATE", "frame 39"},
     "unknown",
     140},
    {"NewFuture", {"frame 100", "goto 50", "press A", "frame 40"}, "unknown", 90},
};

class BrokenTime : public testing::TestWithParam<TimeBreak> {
 protected:
  std::string log(const std::string& name) { return read_text(demo.log(name, GetParam().lines)); }
  /// How many procs the game has in its memory.
  std::size_t alive() { return demo.view()->snapshot.procs.size(); }

  AnalysedDemo demo;
};

TEST_P(BrokenTime, JsonlEndsEachLifeOnceAndNeverUsesAnIdAgain) {
  std::set<Json> started, open, slots;
  std::size_t broken = 0;
  for (const Json& line : json_lines(log("a.jsonl"))) {
    const std::string event = line.at("event");
    for (const char* key : {"by", "parent"}) {
      EXPECT_TRUE(line.value(key, Json()).is_null() || started.contains(line.at(key))) << line;
    }
    if (event == "start") {
      EXPECT_TRUE(started.insert(line.at("id")).second) << line;
      open.insert(line.at("id"));
    } else if (event == "end") {
      EXPECT_EQ(open.erase(line.at("id")), 1U) << line;
      broken += line.at("reason") == GetParam().reason ? 1U : 0U;
    } else if (event == "exec") {
      EXPECT_TRUE(open.contains(line.at("id"))) << line;
    } else if (event.starts_with("ap_")) {
      const Json& slot = line.at("slot");
      EXPECT_TRUE(event == "ap_start" ? slots.insert(slot).second : slots.erase(slot) == 1) << line;
    }
  }
  EXPECT_GT(broken, 10U);
  EXPECT_EQ(open.size(), alive());
  EXPECT_EQ(slots.size(), demo.view()->snapshot.aps.size());
}

TEST_P(BrokenTime, CsvHasOneRowForEachLifeAndLeavesOnlyTheLivingOpen) {
  const Lines rows = lines_of(log("a.csv"));
  std::set<std::string> ids;
  for (const std::string& row : rows) EXPECT_TRUE(ids.insert(row.substr(0, row.find(','))).second);
  const auto count = [&](const std::string& cells) {
    return static_cast<std::size_t>(std::ranges::count_if(
        rows, [&](const std::string& row) { return row.find(cells) != std::string::npos; }));
  };
  EXPECT_EQ(count(",true,,,,,,"), alive());
  EXPECT_GT(count("," + GetParam().reason + ","), 10U);
}

TEST_P(BrokenTime, TextNamesEveryProcThatEnds) {
  std::size_t open = 0;
  const std::string text = log("a.txt");
  for (const std::string& line : lines_of(text)) {
    if (line.find(" AP ") != std::string::npos) continue;
    open += line.find("  start ") != std::string::npos ? 1U : 0U;
    open -= line.find("  end ") != std::string::npos ? 1U : 0U;
  }
  EXPECT_EQ(open, alive());
  EXPECT_EQ(text.find("  end #"), std::string::npos);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "(" + GetParam().reason + ")", text);
}

TEST_P(BrokenTime, PerfettoNeverGoesBackAndGivesEachSliceAnIdOfItsOwn) {
  double time = 0;
  std::set<Json> used, open;
  for (const Json& event : Json::parse(log("a.json"))) {
    ASSERT_GE(event.at("ts").get<double>(), time) << event;
    time = event.at("ts");
    if (event.at("ph") == "b") {
      EXPECT_TRUE(used.insert(Json::array({event.at("cat"), event.at("id")})).second) << event;
      open.insert(Json::array({event.at("cat"), event.at("id"), event.at("name")}));
    } else if (event.at("ph") == "e") {
      EXPECT_EQ(open.erase(Json::array({event.at("cat"), event.at("id"), event.at("name")})), 1U);
    }
  }
  EXPECT_EQ(open.size(), alive() + demo.view()->snapshot.aps.size());
  // The GBA draws 59.73 frames a second. The last event is early in the 140th, and the first frame
  // after power-on is short.
  EXPECT_NEAR(time / 1e6 * 59.73, 138, 1);
}

TEST_P(BrokenTime, TheTimelineOfItsLogHasEachLifeInItsOwnFrames) {
  const auto path = demo.log("a.jsonl", GetParam().lines);
  Timeline timeline;
  EXPECT_EQ(read_log(path, timeline).length, 139U) << "the first proc starts in frame 1";
  EXPECT_EQ(timeline.last_frame(), 140U);
  EXPECT_EQ(timeline.game_frame(timeline.last_frame()), GetParam().last);
  for (const Json& line : json_lines(read_text(path))) {
    const bool start = line.at("event") == "start";
    if (!start && line.at("event") != "end") continue;
    const Span* span = timeline.find(line.at("id"));
    ASSERT_NE(span, nullptr) << line;
    ASSERT_EQ(timeline.game_frame(start ? span->start_frame() : span->end_frame()),
              line.at("frame"))
        << line;
  }
}

TEST_P(BrokenTime, TheProfileChargesNoTurnPastTheBreak) {
  demo.run(GetParam().lines);
  const CostReport costs = demo.view()->costs;
  EXPECT_EQ(costs.frames, GetParam().last);
  // Power-on and one frame in about a hundred lag.
  EXPECT_LE(costs.lag_frame_count, 5U);
}

TEST_P(BrokenTime, AHealthyGameHasNoFindings) {
  demo.run(GetParam().lines);
  // Leaks and deadlocks are reported after 600 frames.
  demo.run({"press none", "frame 610"});
  for (const Finding& finding : demo.view()->findings) ADD_FAILURE() << finding.message;
}

TEST_P(BrokenTime, HitCountsAreTheDispatchesOfTheFutureThatWasKept) {
  const Frame kept_until = GetParam().name == "NewFuture" ? 50 : 140;
  std::map<std::string, std::uint64_t> dispatches;
  bool after_gap = false;
  for (const Json& line : json_lines(log("a.jsonl"))) {
    after_gap = after_gap || line.at("event") == "gap";
    if (line.at("event") == "exec" && (after_gap || line.at("frame") < kept_until)) {
      ++dispatches[line.at("at")];
    }
  }
  ASSERT_GT(dispatches.size(), 50U);
  const auto view = demo.view();
  for (const auto& [at, count] : dispatches)
    EXPECT_EQ(view->hits.count(parse_address(at).value()), count) << at;
}

TEST_P(BrokenTime, ReplayingTheBreakCountsAndLogsNothingTwice) {
  demo.run(GetParam().lines);
  const auto before = demo.view();
  const auto path = demo.log("a.jsonl", {"goto 10", "goto " + std::to_string(GetParam().last)});
  for (const Json& line : json_lines(read_text(path))) {
    EXPECT_TRUE(line.at("event") == "header" || line.at("event") == "ap_start" ||
                line.value("existing", false))
        << line;
  }
  const auto after = demo.view();
  EXPECT_EQ(after->costs.lag_frame_count, before->costs.lag_frame_count);
  ASSERT_EQ(after->costs.scripts.size(), before->costs.scripts.size());
  for (std::size_t i = 0; i < after->costs.scripts.size(); ++i) {
    const Cost& script = before->costs.scripts[i];
    EXPECT_EQ(after->costs.scripts[i].own, script.own);
    EXPECT_EQ(after->hits.count(script.address), before->hits.count(script.address));
  }
}

INSTANTIATE_TEST_SUITE_P(By, BrokenTime, testing::ValuesIn(kTimeBreaks),
                         [](const auto& each) { return each.param.name; });

TEST(BrokenTimeOnce, ALogBegunBetweenFramesDatesWhatIsAliveToItsFirstFrame) {
  AnalysedDemo demo;
  demo.run({"frame 50"});
  const auto path = demo.log("a.jsonl", {"frame 10"});
  const Json first = json_lines(read_text(path)).at(1);
  EXPECT_EQ(first.at("existing"), true);
  EXPECT_EQ(first.at("frame"), 50);
  Timeline timeline;
  EXPECT_EQ(read_log(path, timeline).length, 10U);
}

TEST(BrokenTimeOnce, AResetInALagFrameAddsOnlyTheLagOfPowerOn) {
  const TempDir folder;
  const auto lag_frames = [&](const std::string& frames, const std::string& keys) {
    const auto file = folder.write("a.keys", keys);
    return procscope_json({"profile", "demo:gba", "--frames", frames, "--keys", file})
        .at("lag_frames")
        .get<int>();
  };
  EXPECT_EQ(lag_frames("150", "98 reset\n"),
            lag_frames("98", "500 A\n") + lag_frames("52", "500 A\n"));
}

TEST(BrokenTimeOnce, AFindingIsCountedOnceByAReplayAndGoesWithItsFuture) {
  AnalysedDemo demo("missing-label");
  demo.run({"break finding", "continue 600", "delete 1", "frame 2"});
  ASSERT_EQ(demo.view()->findings.size(), 1U);
  const Finding found = demo.view()->findings.front();
  demo.run({"goto 1", "goto " + std::to_string(found.frame.value() + 2)});
  EXPECT_EQ(demo.view()->findings.at(0).count, found.count);
  demo.run({"reset", "frame 2"});
  EXPECT_EQ(demo.view()->findings.at(0).count, found.count);
  demo.run({"goto 1", "press L", "frame 1"});
  EXPECT_TRUE(demo.view()->findings.empty());
}

}  // namespace
}  // namespace procscope::test
