// From each mistake's symptom to its guilty line: with an ELF, with a .sym file, and with neither.

#include "tests/end_to_end/mistakes.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "debuginfo/symbol_file.h"
#include "tests/end_to_end/program.h"

namespace procscope::test {

void PrintTo(const Mistake& mistake, std::ostream* out) { *out << mistake.name(); }

namespace {

using testing::HasSubstr;

SymbolTable symbols_of(const Mistake& mistake) {
  return SymbolTable(read_symbol_file(mistake.elf()).symbols);
}

/// The first finding of `check`, which has to fail.
Json first_finding(const Mistake& mistake, const std::string& target) {
  std::vector<std::string> arguments = {"check", target, "--json", "--strict", "--frames"};
  arguments.push_back(std::to_string(kFramesToMistake + (mistake.finding == "hang" ? 700 : 0)));
  if (mistake.finding == "clobbered-register") arguments.emplace_back("--deep");
  const Outcome outcome = run_procscope(arguments);
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  const Json findings = Json::parse(outcome.out).at("findings");
  EXPECT_EQ(findings.at(0).at("kind"), *mistake.finding) << findings;
  for (std::size_t i = 1; i < findings.size(); ++i)
    EXPECT_EQ(findings[i].at("cause"), 0) << findings[i];
  return findings.at(0);
}

Json last_reply(const std::string& target, const std::vector<std::string>& commands) {
  std::string script;
  for (const std::string& command : commands) script += command + '\n';
  return console_json({target}, script).back();
}

class FromSymptom : public testing::TestWithParam<Mistake> {};

TEST_P(FromSymptom, ToTheGuiltyLine) {
  const Mistake& mistake = GetParam();
  const Json answer = mistake.finding ? first_finding(mistake, mistake.target())
                                      : last_reply(mistake.target(), mistake.commands);
  ASSERT_TRUE(answer.at("source").is_object()) << answer;
  EXPECT_THAT(answer["source"]["file"].get<std::string>(), testing::EndsWith(mistake.file))
      << answer;
  EXPECT_EQ(answer["source"]["line"], guilty_line(mistake)) << answer;
}

TEST_P(FromSymptom, ToTheGuiltyRoutineWithASymFileAlone) {
  const Mistake& mistake = GetParam();
  const SymbolTable symbols = symbols_of(mistake);
  const TempDir folder;
  std::string list;
  for (const Symbol& symbol : symbols.all())
    list += fmt::format("{:08X} {}\n", symbol.address.value(), symbol.name);
  folder.write("hack.sym", list);
  const std::string rom = folder.write("hack.gba", read_text(mistake.rom())).string();

  if (mistake.finding) {
    const Json finding = first_finding(mistake, rom);
    EXPECT_EQ(finding.at("stack").at(0).at("routine"), mistake.routine) << finding;
    EXPECT_TRUE(finding.at("source").is_null());
    return;
  }
  std::vector<std::string> commands = mistake.commands;
  // A path needs types. The same place has an offset, which `memory` gives where there are some.
  if (commands.back().starts_with("blame ")) {
    const Json place = last_reply(mistake.target(), {"memory " + commands.back().substr(6)});
    commands.back() =
        "blame " + symbols.describe(parse_address(place["address"].get<std::string>()).value());
  }
  EXPECT_THAT(last_reply(rom, commands).dump(), HasSubstr(mistake.routine));
}

INSTANTIATE_TEST_SUITE_P(Mistakes, FromSymptom, testing::ValuesIn(mistakes()),
                         [](const auto& test) {
                           return std::filesystem::path(test.param.file).stem().string();
                         });

TEST(Mistakes, AreFoundByAddressWithNoSymbols) {
  for (const Mistake& mistake : mistakes()) {
    if (!mistake.finding || !mistake.embedded() || mistake.finding == "hang") continue;
    const TempDir folder;
    const Json finding =
        first_finding(mistake, folder.write("hack.gba", read_text(mistake.rom())).string());
    const Json& top = finding.at("stack").at(0);
    const Address routine = symbols_of(mistake).find(mistake.routine)->address;
    EXPECT_EQ(top.at("routine"), to_string(routine)) << mistake.name() << finding;
  }
}

TEST(Mistakes, CheckStopsOnceTheGameIsDeadAndFoldsWhatFollows) {
  const Outcome outcome = run_procscope({"check", "demo:gba/code-loop", "--json"});
  const Json report = Json::parse(outcome.out);
  EXPECT_LT(report.at("frames"), 800);
  EXPECT_EQ(report["findings"].at(0).at("kind"), "hang");
  EXPECT_EQ(report["findings"].at(1).at("kind"), "script-loop");
  EXPECT_THAT(run_procscope({"check", "demo:gba/pool-smash", "--frames", "300"}).out,
              testing::AllOf(HasSubstr("1. error stray-write"), testing::Not(HasSubstr("\n2. "))));
}

TEST(Why, TellsOfAHangOrACrashFromASavestateAndBlamesNoProc) {
  for (const auto& [demo, routine] :
       {std::pair("code-loop", "Status_FindFriend"), std::pair("assert-fail", "Loader_Check")}) {
    const TempDir folder;
    const std::string state = (folder / "stuck.ss1").string();
    const std::string target = std::string("demo:gba/") + demo;
    console_json({target}, "frame 150\nsave-state \"" + state + "\"\n");
    const Json why = procscope_json({"why", target, "--state", state});
    EXPECT_EQ(why.at("dead"), true);
    EXPECT_EQ(why.at("finding").at("stack").at(0).at("routine"), routine) << why;
    EXPECT_TRUE(why.at("bottlenecks").empty());
  }
}

TEST(Why, FindsNothingWrongWithAHealthyGame) {
  const Json why = procscope_json({"why", "demo:gba", "--frames", "100"});
  EXPECT_EQ(why.at("dead"), false);
  EXPECT_TRUE(why.at("finding").is_null());
}

TEST(DebugInformation, ABrokenElfOrAMissingSourceIsNamedAndTheRestWorks) {
  const TempDir folder;
  std::string elf = read_text(build_path("demo/gba/null-call.elf"));
  const std::string path = folder.write("hack.elf", elf).string();
  const std::string rom =
      folder.write("hack.gba", read_text(build_path("demo/gba/null-call.gba"))).string();
  // The ELF's paths are relative to the checkout, which no folder above this one is.
  Process away(
      {"env", "-C", folder.path().string(), build_path("bin/procscope").string(), "debug", rom});
  away.write("code Scene_Run\n");
  EXPECT_THAT(away.finish().out, testing::AllOf(HasSubstr("null_call.c:"), HasSubstr("bl ")));

  elf.replace(elf.find(".debug_info"), 11, ".debug_junk");
  folder.write("hack.elf", elf);
  EXPECT_THAT(run_procscope({"info", rom}).out, HasSubstr("no debugging information"));
  EXPECT_THAT(run_procscope({"check", rom, "--frames", "130"}).out, HasSubstr("Scene_Run"));
}

TEST(Mistakes, GoingToACrashStopsAtTheStartOfItsCall) {
  const auto replies = console_json({"demo:gba/null-call"}, "continue\nfindings\ngoto finding 1\n");
  EXPECT_EQ(replies.at(2).at("pc"), replies.at(1).at("findings").at(0).at("caller"));
}

TEST(Mistakes, ADemoShowsItsSourceFromAnyFolder) {
  const TempDir folder;
  Process program({"env", "-C", folder.path().string(), build_path("bin/procscope").string(),
                   "check", "demo:gba/null-call"});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "// GUILTY", program.finish().out);
}

}  // namespace
}  // namespace procscope::test
