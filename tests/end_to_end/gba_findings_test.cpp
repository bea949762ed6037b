#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "debuginfo/symbol_file.h"
#include "engines/findings.h"
#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/gba_record.h"
#include "tests/support/process.h"
#include "tests/support/rounds.h"

namespace procscope::test {
namespace {

using nlohmann::json;

struct Bug {
  std::string kind, severity;
  /// The culprit's script, and the routine that makes the call; empty where no routine does.
  std::string script, routine;
  /// How many frames after the cartridge has recorded its bug the finding comes.
  Frame earliest = 0, latest = 0;
  std::string in_message;

  friend void PrintTo(const Bug& bug, std::ostream* out) { *out << bug.kind; }
};

const std::vector<Bug> kBugs = {
    {"pool-overflow", "error", "ProcScr_Meteor", "Meteor_Burst", 0, 0, "of Spark"},
    {"pool-pressure", "warning", "ProcScr_Meteor", "Meteor_Burst", 0, 0, "55 of the pool's 64"},
    {"ap-overflow", "error", "ProcScr_Shower", "Shower_Begin", 0, 0, "of Ap_Star"},
    {"ap-leak", "warning", "ProcScr_Omen", "Omen_Begin", 600, 600, "Ap_Star"},
    {"ap-bad-animation", "error", "ProcScr_Dance", "Dance_Begin", 0, 0, "animation 3 of Ap_Unit"},
    {"stale-end", "error", "ProcScr_Skill", "Skill_HidePopup", 0, 0, "gPopup"},
    {"end-dead-proc", "warning", "ProcScr_Skill", "Skill_HidePopup", 0, 0, "gPopup"},
    {"double-free", "error", "ProcScr_Dialog", "Dialog_Close", 0, 0, "a second time"},
    {"orphan", "warning", "ProcScr_Afterglow", "Torch_OnEnd", 0, 0, "under Torch"},
    {"missing-label", "error", "ProcScr_Shop", "", 0, 0, "no label 2"},
    {"bad-opcode", "error", "ProcScr_Borrowed", "", 0, 0, "0x1C at ProcScr_Borrowed+0x18"},
    {"bad-callback", "error", "ProcScr_Heal", "", 0, 0, "Thumb bit"},
    {"deadlock", "error", "ProcScr_Subtitle", "", 600, 600, "Cutscene"},
    {"lock-underflow", "warning", "ProcScr_Trade", "Proc_FreeFamily", 0, 0, "turn of Prompt"},
    {"script-loop", "error", "ProcScr_Pause", "", 1, 30, "GOTO 0"},
    {"corruption", "error", "ProcScr_Pennant", "", 0, 60, "not an AP definition"},
};

/// What the cartridge itself says, run with nothing of procscope's in it.
GbaRecorded recorded_bug(const std::string& variant) {
  BareGba gba(demo_rom(variant));
  GbaRecordReader record;
  for (Frame frame = 0; frame < 300; ++frame) {
    gba.run(1);
    record.drain(gba.memory(), frame);
    const auto found = std::ranges::find(record.entries(), RECORD_BUG, &GbaRecorded::kind);
    if (found != record.entries().end()) return *found;
  }
  throw std::runtime_error(variant + " never commits its bug");
}

std::string symbol_at(const SymbolTable& symbols, const json& address) {
  if (address.is_null()) return "";
  const Symbol* symbol = symbols.containing(parse_address(address.get<std::string>()).value());
  return symbol != nullptr ? symbol->name : "?";
}

class GbaFinding : public testing::TestWithParam<Bug> {};

TEST_P(GbaFinding, CheckNamesTheKindFrameAndCulprit) {
  const Bug& bug = GetParam();
  const GbaRecorded truth = recorded_bug(bug.kind);
  const SymbolTable symbols(read_symbol_file(build_path("demo/gba/" + bug.kind + ".elf")).symbols);

  const Outcome outcome = run_procscope({"check", "demo:gba/" + bug.kind, "--json", "--frames",
                                         std::to_string(truth.frame + bug.latest + 1)});
  EXPECT_EQ(outcome.status, bug.severity == "error" ? 1 : 0) << outcome.err;
  json findings = json::parse(outcome.out).at("findings");
  // The pool cannot overflow without filling up first.
  if (bug.kind == "pool-overflow" && findings.at(0).at("kind") == "pool-pressure")
    findings.erase(0);
  // The store that did the damage is its cause.
  if (bug.kind == "corruption") {
    EXPECT_EQ(findings.at(0).at("kind"), "stray-write");
    EXPECT_EQ(findings.at(1).at("cause"), 0);
    findings.erase(0);
  }
  ASSERT_FALSE(findings.empty());

  const json& finding = findings[0];
  SCOPED_TRACE(findings.dump(2));
  EXPECT_EQ(finding.at("kind"), bug.kind);
  EXPECT_EQ(finding.at("severity"), bug.severity);
  EXPECT_GE(finding.at("frame"), truth.frame + bug.earliest);
  EXPECT_EQ(finding.at("proc"), to_string(Address(0x02024E68 + 0x6CU * truth.slot)));
  EXPECT_EQ(finding.at("script"), to_string(Address(truth.address)));
  EXPECT_EQ(symbol_at(symbols, finding.at("script")), bug.script);
  EXPECT_EQ(symbol_at(symbols, finding.at("caller")), bug.routine);
  EXPECT_NE(finding.at("message").get<std::string>().find(bug.in_message), std::string::npos);
}

INSTANTIATE_TEST_SUITE_P(Variants, GbaFinding, testing::ValuesIn(kBugs), [](const auto& test) {
  std::string name = test.param.kind;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(GbaFindings, EveryKindHasAVariant) {
  for (const FindingKind& kind : finding_kinds()) {
    // Those have their own in tests/event and tests/battle.
    if (kind.name.starts_with("event-") || kind.name.starts_with("battle-")) continue;
    EXPECT_EQ(std::ranges::count(kBugs, kind.name, &Bug::kind), 1) << kind.name;
  }
}

std::vector<std::string> kinds_found(std::vector<std::string> arguments, int status = 0) {
  arguments.insert(arguments.begin(), {"check", "--json"});
  const Outcome outcome = run_procscope(arguments);
  EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
  const json report = json::parse(outcome.out);
  std::vector<std::string> kinds;
  for (const json& finding : report.at("findings")) kinds.push_back(finding.at("kind"));
  return kinds;
}

using Kinds = std::vector<std::string>;

TEST(GbaFindings, NearMissesAreNotFindings) {
  EXPECT_EQ(kinds_found({"demo:gba/near-misses", "--frames", "900", "--strict"}), Kinds());
}

TEST(GbaFindings, APoolThatGetsFullButNeverOverflowsIsOnlyAWarning) {
  EXPECT_EQ(kinds_found({"demo:gba/pool-pressure", "--frames", "200"}), Kinds{"pool-pressure"});
  kinds_found({"demo:gba/pool-pressure", "--frames", "200", "--strict"}, 1);
}

TEST(GbaFindings, AKindCanBeIgnoredEverywhereOrForOneSymbol) {
  const auto ignoring = [](const char* what, int status) {
    return kinds_found({"demo:gba/stale-end", "--frames", "200", "--ignore", what}, status);
  };
  EXPECT_EQ(ignoring("stale-end", 0), Kinds());
  EXPECT_EQ(ignoring("stale-end:Skill_HidePopup", 0), Kinds());
  EXPECT_EQ(ignoring("stale-end:Menu_Open", 1), Kinds{"stale-end"});
}

TEST(GbaFindings, AGameThatHangsIsOneFindingHoweverLongItRuns) {
  for (const char* kind : {"missing-label", "script-loop"}) {
    EXPECT_EQ(kinds_found({std::string("demo:gba/") + kind, "--frames", "180"}, 1), Kinds{kind});
  }
}

TEST(GbaFindings, BreakFindingStopsBeforeTheDamage) {
  const Outcome outcome = run_procscope({"debug", "demo:gba/stale-end"},
                                        "break finding\ncontinue 200\nproc Bystander\n");
  EXPECT_NE(outcome.out.find("stale pointer"), std::string::npos) << outcome.out;
  EXPECT_NE(outcome.out.find("ProcScr_Bystander"), std::string::npos) << outcome.out << outcome.err;
}

/// Mostly single presses; now and then several keys, a soft reset, sleep mode, or a rest in which
/// the game plays itself.
std::string random_keys(Frame frames) {
  constexpr std::array kKeys = {"A",      "A",  "A",    "B",    "Start",
                                "Select", "Up", "Down", "Left", "Right"};
  std::mt19937 random(1);
  std::string text;
  for (Frame frame = 0; frame < frames; frame += 3 + random() % 6) {
    std::string held = kKeys[random() % kKeys.size()];
    if (random() % 8 == 0) held += std::string("+") + kKeys[random() % kKeys.size()];
    if (random() % 1500 == 0) held = "A+B+Start+Select";
    if (random() % 300 == 0) held = "L+R+Select";
    text += std::to_string(frame) + "-" + std::to_string(frame + 1) + " " + held + "\n";
    if (random() % 1000 == 0) frame += 5000;
  }
  return text;
}

void expect_none_with_random_input(Frame frames, std::vector<std::string> arguments) {
  const TempDir folder;
  const std::string keys = folder.write("random.keys", random_keys(frames));
  arguments.insert(arguments.begin(), {"check", "demo:gba", "--json", "--strict", "--frames",
                                       std::to_string(frames), "--keys", keys});
  Process check(procscope_command(arguments));
  const Outcome outcome = check.finish(std::chrono::seconds(850));
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  const json report = json::parse(outcome.out);
  EXPECT_EQ(report.at("frames"), frames);
  EXPECT_EQ(report.at("findings"), json::array());
}

TEST(GbaFindings, TheHealthyDemoHasNoneIn100000FramesOfRandomInput) {
  expect_none_with_random_input(rounds(100'000), {});
}

TEST(GbaFindings, NorWhenEveryInstructionIsFollowed) {
  expect_none_with_random_input(rounds(2'000), {"--deep"});
}

}  // namespace
}  // namespace procscope::test
