#include <gtest/gtest.h>

#include <csignal>

#include "commands/commands.h"
#include "tests/end_to_end/program.h"
#include "tests/support/dolphin.h"

namespace procscope::test {
namespace {

TEST(Console, AStopIsOneLineWithTheContractsFields) {
  const auto replies = console_json({"demo:gba"}, "where\nstep\nframe 3\nnonsense\n");
  ASSERT_EQ(replies.size(), 4U);
  EXPECT_EQ(replies[0],
            Json::parse(R"({"ok":true,"stop":"frame","frame":0,"proc":null,"at":null,"text":null,
                      "pc":"0x00000000"})"));
  EXPECT_EQ(replies[1]["stop"], "step");
  EXPECT_EQ(replies[1]["proc"], "0x02024E68");
  EXPECT_EQ(replies[1]["text"], "NAME \"GameControl\"");
  EXPECT_EQ(replies[2]["frame"], replies[1]["frame"].get<int>() + 3);
  EXPECT_EQ(replies[3]["ok"], false);
}

TEST(Console, AScriptSavedOnWindowsDoesTheSame) {
  EXPECT_EQ(console_json({"demo:gba"}, "\xEF\xBB\xBF# My steps\r\n\r\nSTEP\t4 \r\nWhere"),
            console_json({"demo:gba"}, "step 4\nwhere\n"));
}

TEST(Console, EveryCommandThatLooksAnswersInTextAndInJson) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"tree", "GameControl"},
      {"ap", "Ap_Unit"},
      {"ap 0", "accumulator"},
      {"proc #1", "end_callback"},
      {"list GameControl", "GOTO"},
      {"why GameControl", "Chapter"},
      {"why", "holds up Chapter"},
      {"help back", "instruction"},
      {"break end Fade*\nbreaks", "Fade*"}};
  for (const auto& [script, expected] : cases) {
    const Outcome text = run_procscope({"debug", "demo:gba", "--frames", "60"}, script);
    EXPECT_NE(text.out.find(expected), std::string::npos) << script << ": " << text.out;
    const Json json = console_json({"demo:gba", "--frames", "60"}, script).back();
    EXPECT_NE(json.dump().find(expected), std::string::npos) << script << ": " << json;
  }
}

TEST(Console, CtrlCStopsARunAndTheConsoleGoesOn) {
  const TempDir folder;
  const auto log = folder / "run.jsonl";
  Process console(procscope_command({"debug", "demo:gba", "--json"}));
  console.write("log " + quote_argument(log.string()) + "\ncontinue\n");
  console.read_line();
  ASSERT_TRUE(eventually([&] { return file_size(log) > 2000; }));
  console.signal(SIGINT);
  EXPECT_EQ(Json::parse(console.read_line())["stop"], "interrupt");
  console.write("step\n");
  EXPECT_EQ(Json::parse(console.read_line())["stop"], "step");
  EXPECT_EQ(console.finish().status, 0);
}

TEST(Console, OnDolphinThePastIsToLookAtAndSteppingReturnsToTheLiveGame) {
  Dolphin dolphin;
  const auto replies = console_json(
      {dolphin.target()}, "where\ntree\nstep\nstep\nback\nback\ntree\nstep\nstep\nstep\n");
  ASSERT_EQ(replies.size(), 10U);
  const auto past = [](Json reply) {
    reply["past"] = true;
    return reply;
  };
  EXPECT_EQ(replies[0]["stop"], "step");
  EXPECT_EQ(replies[4], past(replies[2]));
  EXPECT_EQ(replies[5], past(replies[0]));
  EXPECT_EQ(replies[6], replies[1]);
  EXPECT_EQ(replies[8], replies[3]);
  EXPECT_NE(replies[9], replies[3]);
  EXPECT_FALSE(replies[9].contains("past"));
  EXPECT_FALSE(dolphin.is_hooked());
}

TEST(Console, OnDolphinAFindingStopsTheGameBeforeItHangs) {
  const auto replies = console_json({"demo:gc/missing-label"}, "break finding\ncontinue 600\n");
  EXPECT_EQ(replies.at(1)["stop"], "breakpoint");
  EXPECT_TRUE(replies.at(1)["text"].get<std::string>().starts_with("Goto")) << replies.at(1);
}

TEST(Console, TheManualListsEveryCommand) {
  const std::string manual =
      read_text(source_path("docs/console.md")) + read_text(source_path("docs/native.md"));
  for (const Command& command : commands()) {
    EXPECT_NE(manual.find("`" + std::string(command.name)), std::string::npos) << command.name;
  }
}

}  // namespace
}  // namespace procscope::test
