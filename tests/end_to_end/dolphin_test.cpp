// The program on the real Dolphin.

#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <fstream>

#include "dolphin-scripts/dolphin.h"
#include "guest/format.h"
#include "tests/end_to_end/program.h"
#include "tests/support/dolphin.h"

namespace procscope::test {
namespace {

/// Runs the program on a demo that resets as the hooks go in, so that frame N is N after the reset.
/// `from` becomes the place in the record of the first instruction.
Outcome run_from_reset(Dolphin& dolphin, std::vector<std::string> arguments, std::uint32_t& from,
                       std::string_view input = {}) {
  dolphin.hold();
  dolphin.soft_reset();
  from = dolphin.record_count() + 2;
  arguments.insert(arguments.begin() + 1, dolphin.target());
  Process program(procscope_command(arguments));
  program.write(input);
  EXPECT_TRUE(eventually([&] { return dolphin.is_hooked() || program.exited(); }));
  dolphin.release();
  return program.finish();
}

class DolphinLog : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(EachBuild, DolphinLog, testing::Values("demo", "demo-O0", "moved"));

TEST_P(DolphinLog, EqualsTheGamesOwnRecord) {
  Dolphin dolphin({.demo = GetParam(), .speed = 20});
  std::uint32_t from = 0;
  const Outcome outcome =
      run_from_reset(dolphin, {"log", "-o", "-", "--instructions", "--frames", "1200"}, from);
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const std::vector<Json> log = json_lines(outcome.out);
  ASSERT_GT(log.size(), 10002U);
  EXPECT_EQ(log[0]["exact"], true);
  EXPECT_EQ(log[1]["existing"], true);

  std::map<int, std::string> slots = {{1, log[1]["address"]}};
  const auto record = dolphin.record(from, from + static_cast<std::uint32_t>(log.size()) - 2);
  const std::uint32_t first_frame = record.front().frame + 1;
  for (std::size_t i = 0; i < record.size(); ++i) {
    const GcRecordEntry& entry = record[i];
    const Json& line = log[i + 2];
    const auto text = [](std::uint32_t address) { return to_string(Address(address)); };
    Json expected = {{"frame", std::max(entry.frame, first_frame) - first_frame}};
    if (entry.kind == kGcRecordStart) {
      slots[line["id"]] = line.value("address", "");
      expected.update(
          {{"event", "start"}, {"script", text(entry.value)}, {"caller", text(entry.caller)}});
    } else if (entry.kind == kGcRecordExec) {
      expected.update({{"event", "exec"}, {"at", text(entry.value)}});
    } else {
      const bool own_doing = entry.other == entry.proc;
      const char* reason = entry.value != entry.proc ? "parent" : own_doing ? "script" : "ended";
      expected.update({{"event", "end"}, {"reason", reason}});
    }
    for (const auto& [key, value] : expected.items()) ASSERT_EQ(line[key], value) << line;
    ASSERT_EQ(slots[line["id"]], text(entry.proc)) << line;
  }
  EXPECT_FALSE(dolphin.is_hooked());
}

TEST(DolphinConsole, AThousandStepsVisitTheRecordedInstructions) {
  Dolphin dolphin({.speed = 20});
  std::string script = "where\n";
  for (int i = 1; i < 1000; ++i) script += "step\n";
  std::uint32_t from = 0;
  const Outcome outcome = run_from_reset(dolphin, {"debug", "--json"}, from, script);
  const std::vector<Json> stops = json_lines(outcome.out);
  ASSERT_EQ(stops.size(), 1000U) << outcome.err;

  auto record = dolphin.record(from, std::min(from + 3000, dolphin.record_count()));
  std::erase_if(record, [](const GcRecordEntry& entry) { return entry.kind != kGcRecordExec; });
  for (std::size_t i = 0; i < stops.size(); ++i) {
    ASSERT_EQ(stops[i]["proc"], to_string(Address(record.at(i).proc))) << i << stops[i];
    ASSERT_EQ(stops[i]["at"], to_string(Address(record.at(i).value))) << i << stops[i];
  }
}

TEST(DolphinConsole, AWatchNamesTheProcAndTheInstruction) {
  Dolphin dolphin({.speed = 20});
  std::uint32_t from = 0;
  const Outcome outcome = run_from_reset(dolphin, {"debug", "--json", "--symbols", dolphin.elf()},
                                         from, "watch GameController lock\ncontinue 100\n");
  const Json stop = json_lines(outcome.out).at(1);
  EXPECT_EQ(stop["stop"], "watch");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "StartBlockChild E_Title", stop.dump());
}

TEST(DolphinShow, NamesProcsFromDolphinsOwnMapAndWritesNothing) {
  Dolphin dolphin;
  dolphin.hold();
  std::filesystem::create_directory(dolphin.user_folder() / "Maps");
  std::ofstream(dolphin.user_folder() / "Maps/GFEE01.map")
      << ".data section layout\n802832fc 00000058 802832fc 0 TheTopProc\n";
  const Bytes before(dolphin.ram().begin(), dolphin.ram().begin() + 0x400000);
  const Json procs = procscope_json({"show", dolphin.target()})["procs"];
  EXPECT_EQ(
      std::ranges::count_if(procs, [](const Json& proc) { return proc["symbol"] == "TheTopProc"; }),
      1);
  EXPECT_TRUE(std::ranges::equal(dolphin.ram().first(before.size()), before));
}

struct GcBug {
  std::string kind, culprit;
  /// When it is certain.
  int first_frame = kGcBugFrame, last_frame = kGcBugFrame;
};
std::ostream& operator<<(std::ostream& out, const GcBug& bug) { return out << bug.kind; }

class DolphinCheck : public testing::TestWithParam<GcBug> {};
INSTANTIATE_TEST_SUITE_P(
    EachBug, DolphinCheck,
    testing::Values(GcBug{"pool-overflow", "E_Inferno"}, GcBug{"pool-pressure", "E_Blizzard"},
                    GcBug{"end-dead-proc", "E_Tooltip"}, GcBug{"double-free", "E_Cleanup"},
                    GcBug{"orphan", "E_Afterglow"}, GcBug{"missing-label", "E_Shop"},
                    GcBug{"bad-opcode", "E_Convoy"}, GcBug{"bad-callback", "E_Forge"},
                    GcBug{"deadlock", "E_Portrait", kGcBugFrame + 599, kGcBugFrame + 600},
                    GcBug{"lock-underflow", "E_Support"}));

TEST_P(DolphinCheck, NamesTheKindTheFrameAndTheCulprit) {
  const GcBug& bug = GetParam();
  Dolphin dolphin({.demo = bug.kind, .speed = 20});
  std::uint32_t from = 0;
  const Outcome outcome = run_from_reset(
      dolphin, {"check", "--json", "--strict", "--frames", std::to_string(bug.last_frame + 60)},
      from);
  ASSERT_EQ(outcome.status, 1) << outcome.out << outcome.err;

  // A pool that overflows is under pressure first.
  std::vector<Json> findings = Json::parse(outcome.out)["findings"];
  std::erase_if(findings, [&](const Json& finding) {
    return bug.kind == "pool-overflow" && finding["kind"] == "pool-pressure";
  });
  ASSERT_EQ(findings.size(), 1U) << outcome.out;
  EXPECT_EQ(findings[0]["kind"], bug.kind);
  EXPECT_EQ(findings[0]["script"], to_string(dolphin.address_of(bug.culprit))) << findings[0];
  EXPECT_GE(findings[0]["frame"], bug.first_frame) << findings[0];
  EXPECT_LE(findings[0]["frame"], bug.last_frame) << findings[0];
}

TEST(DolphinHang, FailsCheckAtTheRoutineAndWhySaysSoFirst) {
  Dolphin dolphin({.demo = "hang", .speed = 2});
  std::uint32_t from = 0;
  const Outcome outcome =
      run_from_reset(dolphin, {"check", "--json", "--symbols", dolphin.elf()}, from);
  ASSERT_EQ(outcome.status, 1) << outcome.out << outcome.err;
  const Json findings = Json::parse(outcome.out)["findings"];
  ASSERT_EQ(findings.size(), 1U) << outcome.out;
  EXPECT_EQ(findings[0]["kind"], "hang");
  EXPECT_EQ(findings[0]["frame"], kGcBugFrame);
  EXPECT_EQ(findings[0]["script"], to_string(dolphin.address_of("E_Loader")));
  EXPECT_EQ(findings[0]["stack"][0]["routine"], "Loader_WaitForDisc");
  EXPECT_EQ(findings[0]["source"]["file"], "demo/gc/variants.c");

  // This one attaches to a game that already hangs.
  const Outcome why = run_procscope({"why", dolphin.target()});
  EXPECT_TRUE(why.out.starts_with("The game hangs.")) << why.out << why.err;
}

TEST(DolphinHang, APausedDolphinIsNoHang) {
  const Dolphin dolphin({.window = true});
  dolphin.pause();
  const Outcome why = run_procscope({"why", dolphin.target()});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "the emulator is paused", why.out);
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "The game hangs.", why.out);
}

TEST(DolphinDemo, TheHealthyGameHasNoFindingThroughAWholeChapter) {
  Dolphin dolphin({.speed = 0});
  const Json report = procscope_json({"check", dolphin.target(), "--strict", "--frames", "2500"});
  EXPECT_EQ(report["frames"], 2500);
  EXPECT_EQ(report["findings"], Json::array());
}

TEST(DolphinDemo, ABuiltInVariantShowsItsBug) {
  const Outcome outcome = run_procscope({"check", "demo:gc/missing-label", "--frames", "300"});
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "missing-label", outcome.out);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "Shop", outcome.out);
}

TEST(DolphinDemo, ItsDolphinEndsWithAKilledProgram) {
  const TempDir scratch;
  Process program(procscope_command({"log", "demo:gc", "-o", "-"}),
                  {"TMPDIR=" + scratch.path().string()});
  program.read_line();
  // Its command line names the user folder that was made for it.
  const auto running = [&] {
    return std::ranges::any_of(find_dolphins(), [&](const RunningDolphin& dolphin) {
      std::string command;
      std::getline(std::ifstream(fmt::format("/proc/{}/cmdline", dolphin.pid)), command);
      return command.find(scratch.path().string()) != std::string::npos;
    });
  };
  ASSERT_TRUE(running());
  program.signal(SIGKILL);
  EXPECT_TRUE(eventually([&] { return !running(); }));
}

}  // namespace
}  // namespace procscope::test
