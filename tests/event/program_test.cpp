// Event scripts through the command line and the console.
#include <gtest/gtest.h>

#include <map>
#include <nlohmann/json.hpp>

#include "guest/text.h"
#include "tests/event/watched_game.h"
#include "tests/support/process.h"

namespace procscope::test {
namespace {

using Parsed = nlohmann::json;

std::vector<Parsed> parsed_output(std::vector<std::string> arguments, std::string_view input = {}) {
  const Outcome outcome = run_procscope(std::move(arguments), input);
  EXPECT_LE(outcome.status, 1) << outcome.err;
  std::vector<Parsed> values;
  for (const std::string& line : lines_of(outcome.out)) values.push_back(Parsed::parse(line));
  return values;
}

std::vector<Parsed> event_console(const std::string& target, std::string_view script) {
  return parsed_output({"debug", target, "--json"}, script);
}

bool says(const Parsed& text, std::string_view words) {
  return text.get<std::string>().find(words) != std::string::npos;
}

TEST(EventFindings, EachKindHasAVariantThatIsNamedInTheFrameOfItsMistake) {
  const std::map<std::string_view, std::string> messages = {
      {"event-error",
       "REMU 0x2A at Ford_Farewell+0x4, called by Ford_Opening+0x4, failed: there is no unit "
       "0x2A."},
      {"event-missing-label", "BEQ 0x2 0xC 0x0 at Ford_Opening+0x8 goes to label 0x2,"},
      {"event-no-end", "The script has no ENDA after its ENUT 0x7."},
      {"event-loop", "BEQ 0x1 0xC 0x0 at Ford_Opening+0xC is in a loop"},
      {"event-overflow", "SENQUEUE 0x0 at Ford_Opening+0xC adds to a full queue: slot D is 30,"},
      {"event-bad-instruction", "STAL 0 at Ford_Opening+0x4 never ends"}};
  for (const FindingKind& kind : finding_kinds()) {
    if (!kind.name.starts_with("event-")) continue;
    SCOPED_TRACE(kind.name);
    // Each scene has STAL 10 just before its mistake.
    const auto replies =
        event_console("demo:gba/" + std::string(kind.name),
                      "break event STAL\ncontinue 200\ndelete 1\nframe 12\nfindings\n");
    const Parsed& finding = replies.at(4).at("findings").at(0);
    EXPECT_EQ(finding.at("kind"), kind.name);
    EXPECT_EQ(finding.at("severity"), "error");
    EXPECT_EQ(finding.at("frame"), replies[1].at("frame").get<int>() + 10);
    EXPECT_TRUE(says(finding.at("message"), messages.at(kind.name))) << finding;
  }
}

TEST(EventFindings, TheHangFoldsUnderItsCause) {
  const Parsed findings =
      parsed_output({"check", "demo:gba/event-missing-label", "--frames", "800", "--json"})
          .at(0)
          .at("findings");
  EXPECT_EQ(findings.at(0).at("kind"), "event-missing-label");
  EXPECT_EQ(findings.at(1).at("kind"), "hang");
  for (std::size_t i = 1; i < findings.size(); ++i) EXPECT_EQ(findings[i].at("cause"), 0);
}

TEST(EventConsole, TheLogIsWhatSteppingGivesAndGoingBackUndoesIt) {
  std::vector<Parsed> logged;
  for (const Parsed& line :
       parsed_output({"log", "demo:gba/event", "--event-scripts", "--frames", "200", "-o", "-"})) {
    if (line.at("event") == "event_exec")
      logged.push_back({line["frame"], line["id"], line["at"], line["text"]});
  }
  ASSERT_GE(logged.size(), 12U);
  EXPECT_EQ(logged[2][3], "STAL 10");
  EXPECT_EQ(logged[4][3], "CALL Ford_Say");

  std::string script;
  for (std::size_t i = 0; i < logged.size(); ++i) script += "step-event\n";
  std::vector<Parsed> stepped;
  for (const Parsed& stop :
       event_console("demo:gba/event", script + "back-event\nback-event 2\n")) {
    stepped.push_back({stop.at("frame"), stop.at("id"), stop.at("at"), stop.at("text")});
  }
  logged.insert(logged.end(), {logged[logged.size() - 2], logged[logged.size() - 4]});
  EXPECT_EQ(stepped, logged);
}

TEST(EventConsole, BreakpointsAndWatchesStopAtTheInstruction) {
  const auto replies =
      event_console("demo:gba/event",
                    "watch flag 6\nwatch flag 7\nwatch slot s4\nbreak event Ford_Scout+0x10\n"
                    "continue\ncontinue\ncontinue\nevent\nwatch slot 0xE\nwatch flag 0x50\n");
  ASSERT_EQ(replies.size(), 10U);
  EXPECT_EQ(replies[4].at("text"), "ENUT 0x7");
  EXPECT_TRUE(says(replies[4].at("detail"), "flag 0x7 changed from 0x0 to 0x1"));
  EXPECT_EQ(replies[5].at("text"), "ENUN");
  EXPECT_EQ(replies[6].at("text"), "SADD 0x4 0x4 0x1");
  EXPECT_EQ(replies[7].at("event_slots").at(4), 1);
  EXPECT_EQ(replies[7].at("event_flags"), Parsed::array({7}));
  EXPECT_EQ(replies[7].at("event_scripts").at(0).at("calls").at(0).at("text"), "CALL Ford_Scout");
  EXPECT_EQ(replies[8].at("error"), "The event slots are 0x0 to 0xD.");
  EXPECT_TRUE(says(replies[9].at("error"), "no flag 0x50"));
}

/// A ROM alone in a folder, and a savestate of it.
class EventSavestate : public testing::Test {
 protected:
  void save(const std::string& demo) {
    rom_ = folder_.write("hack.gba", read_text(build_path("demo/gba/" + demo + ".gba"))).string();
    state_ = (folder_ / "stuck.ss1").string();
    event_console(rom_, "frame 160\nsave-state \"" + state_ + "\"\n");
  }
  Parsed ask(const std::string& subcommand, const std::string& frames) const {
    return parsed_output({subcommand, rom_, "--state", state_, "--frames", frames, "--json"}).at(0);
  }

  TempDir folder_;
  std::string rom_, state_;
};

TEST_F(EventSavestate, WhyGoesOnThroughTheEventWithNoSymbols) {
  save("event-endless-move");
  const Parsed event = ask("show", "0").at("event_scripts").at(0);
  EXPECT_EQ(event.at("current").at("text"), "ENUN");
  EXPECT_TRUE(says(event.at("waits"), "ENUN waits for E_MuCtr"));
  EXPECT_NE(ask("why", "0").dump().find("ENUN waits for E_MuCtr"), std::string::npos);
  const Parsed why = parsed_output({"why", rom_, "Scene", "--state", state_, "--json"}).at(0);
  EXPECT_TRUE(says(why.at("why"), "ENUN waits for E_MuCtr")) << why;
  EXPECT_TRUE(says(why.at("why"), ", which repeats 0x08")) << why;
  EXPECT_EQ(why.at("chain").size(), 3U);
}

TEST_F(EventSavestate, WaitingForThePlayerIsSaidSoAndIsNoFinding) {
  save("event-question");
  EXPECT_NE(ask("why", "0").dump().find("TEXTEND is waiting for a key"), std::string::npos);
  EXPECT_EQ(ask("check", "700").at("findings"), Parsed::array());
}

TEST_F(EventSavestate, OneThatIsAlreadyFrozenIsExplainedWithTheLabelsOfASymFile) {
  save("event-error");
  const EventCartridge built("event-error");
  folder_.write("hack.sym",
                fmt::format("{:08X} Chapter3_Opening\r\n{:08X} Goodbye\r\n",
                            built.at("Ford_Opening").value(), built.at("Ford_Farewell").value()));
  EXPECT_TRUE(says(ask("check", "2").at("findings").at(0).at("message"),
                   "REMU 0x2A at Goodbye+0x4, called by Chapter3_Opening+0x4, failed"));
  EXPECT_TRUE(says(ask("why", "0").at("why"),
                   "That follows from an event-error: REMU 0x2A at Goodbye+0x4"));
}

TEST(EventSourceCommand, UsesTheRawsBesideTheRomAndWarnsOfABrokenFile) {
  EventCartridge hack("event-no-end");
  hack.put(hack.at("Ford_Opening") + 4, 0x00054620);
  hack.put(hack.at("Ford_Opening") + 8, 0x0120);
  const TempDir folder;
  std::filesystem::create_directories(folder / "Tools/Language Raws");
  folder.write("Tools/Language Raws/mine.txt", "BADGE, 0x4620, 32, -game:FE8\n\tUnit, 16, 16\n");
  folder.write("Tools/Language Raws/broken.txt", "\nOOPS\n");
  const Outcome outcome =
      run_procscope({"disasm", folder.write("hack.gba", as_text(hack.rom.bytes)).string(),
                     "--event", to_string(hack.at("Ford_Opening"))});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_TRUE(outcome.out.ends_with(":\n    STAL 10\n    BADGE 0x5\n    ENDA\n")) << outcome.out;
  EXPECT_NE(outcome.err.find("broken.txt:2: "), std::string::npos) << outcome.err;
}

}  // namespace
}  // namespace procscope::test
