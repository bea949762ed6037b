// The commands on native code, in the present and in the past.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "commands/commands.h"
#include "commands/output/reply.h"
#include "debuginfo/symbol_file.h"
#include "formats/recording_file.h"
#include "tests/debug/demo_debugger.h"
#include "tests/support/files.h"

namespace procscope::test {
namespace {

using testing::HasSubstr;

RunOptions with_debug_info(const std::string& demo) {
  const SymbolFile elf = read_symbol_file(build_path("demo/gba/" + demo + ".elf"));
  return {.symbols = std::make_shared<SymbolTable>(elf.symbols), .debug_info = elf.debug_info};
}

class NativeDebugger : public DemoDebugger {
 public:
  explicit NativeDebugger(const std::string& demo = "demo")
      : DemoDebugger(demo, with_debug_info(demo)) {}

  nlohmann::json json(const std::string& line) {
    return nlohmann::json::parse(reply_json(ask(line)));
  }
  std::string routine() { return json("stack")["calls"][0]["routine"]; }
  Registers cpu() { return view()->registers.value(); }
};

TEST(NativeMoves, StepsAndThenAsManyBacksVisitTheSameInstructions) {
  NativeDebugger game;
  game.go("frame 14");
  std::vector<Registers> visited;
  for (int i = 0; i < 30; ++i) {
    game.go("stepi");
    visited.push_back(game.cpu());
  }
  for (visited.pop_back(); !visited.empty(); visited.pop_back()) {
    game.go("backi");
    ASSERT_EQ(game.cpu(), visited.back());
  }
}

TEST(NativeMoves, NextiPassesOverACallAndOutLeavesOne) {
  NativeDebugger game;
  game.go("frame 20");
  game.go("break call Sprites_Finish");
  EXPECT_EQ(game.go("continue").breakpoint, 1U);
  game.go("delete 1");
  const nlohmann::json calls = game.json("stack")["calls"];
  EXPECT_EQ(calls[0]["routine"], "Sprites_Finish");
  EXPECT_EQ(calls[1]["routine"], "main");

  const Position returned = game.go("out").position;
  EXPECT_EQ(game.routine(), "main");
  game.go("break call " + calls[1]["address"].get<std::string>());
  game.go("back-continue");
  game.go("delete 2");
  EXPECT_EQ(game.go("nexti").position, returned);
}

TEST(NativeBreakpoints, StopOnALineOnlyWhenTheConditionHolds) {
  NativeDebugger game;
  const nlohmann::json line = game.json("code Sprites_Finish")["instructions"][0]["source"];
  const std::string where = "sprites.c:" + line["line"].dump();
  game.go("break call " + where + " if gGame.clock == 7");
  const nlohmann::json stop = game.json("continue 100");
  EXPECT_EQ(stop["source"], line);
  EXPECT_EQ(game.json("memory gGame.clock")["fields"]["gGame.clock"], 7);
  EXPECT_EQ(game.go("continue 20").kind, StopKind::Frame);

  game.go("break call Proc_RunTree if r0>=5");
  game.go("continue 5");
  EXPECT_EQ(game.json("registers")["registers"]["r0"], "0x00000005");
}

TEST(NativeWatches, StopAtAChangeOfAnyMemoryAndGiveTheLine) {
  NativeDebugger game("trampled-global");
  game.go("frame 110");
  game.go("watch gGame.units[1].hp");
  const nlohmann::json stop = game.json("continue 50");
  EXPECT_EQ(stop["stop"], "watch");
  EXPECT_THAT(stop["source"]["file"], HasSubstr("trampled_global.c"));
}

TEST(Set, IsRepeatedByReplaysAndRecordings) {
  const TempDir folder;
  NativeDebugger game;
  game.go("record " + quote_argument((folder / "run.rec").string()));
  for (const char* line :
       {"frame 15", "set gGame.seed 5", "frame 5", "stepi 700", "set gGame.victories 9", "frame 30",
        "goto 40", "step 2", "set gGame.lock 1", "goto 130"}) {
    game.go(line);
  }
  const Bytes ram = game.ram();
  EXPECT_EQ(game.json("memory gGame.victories")["fields"]["gGame.victories"], 9);
  EXPECT_THAT(game.json("blame gGame.victories")["message"], HasSubstr("You set it in frame 20"));
  for (const char* line : {"goto 3", "goto 130"}) game.go(line);
  EXPECT_TRUE(game.ram() == ram);

  game.go("record off");
  DemoDebugger replay("demo", {.replay = read_recording(folder / "run.rec").recording});
  replay.go("goto 130");
  EXPECT_TRUE(replay.ram() == ram);
}

TEST(NativeCommands, EachMistakeIsNamedAndChangesNothing) {
  NativeDebugger game;
  game.go("frame 5");
  const Bytes ram = game.ram();
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"memory Nobody", "not a symbol"},
      {"memory gGame.colour", "units"},
      {"memory 0x01000000", "is outside the game"},
      {"set gGame 1", "members"},
      {"set gGame.lock:1 256", "not fit"},
      {"set main:4 0", "0x08"},
      {"break call nothing.c:4", "No code"},
      {"break call main if r0 = 1", "=="},
      {"blame gGame.units[99]", "units"},
      {"watch 0x02000000:4096", "up to 1024"}};
  for (const auto& [line, expected] : cases)
    EXPECT_THAT(game.refusal(line), HasSubstr(expected)) << line;
  EXPECT_TRUE(game.ram() == ram);
  EXPECT_TRUE(game.view()->breakpoints.empty());
}

TEST(NativeCommands, AProcsOwnDataHasTheNamesOfItsType) {
  NativeDebugger game;
  game.go("frame 5");
  EXPECT_TRUE(game.json("proc FadeIn")["data"].contains("timer"));
}

TEST(Crashes, StopContinueAndCanBeVisitedJustBeforeTheyHappen) {
  NativeDebugger game("table-jump");
  EXPECT_EQ(game.go("continue").kind, StopKind::Crash);
  const Position guilty = game.go("goto finding 1").position;
  EXPECT_EQ(game.routine(), "Spell_Begin");
  EXPECT_EQ(game.go("continue").kind, StopKind::Crash);
  EXPECT_EQ(game.view()->findings.at(0).count, 1U);
  game.go("frame 2");
  while (game.go("back-continue").position > guilty) continue;
  EXPECT_EQ(game.view()->stop->position, guilty);

  for (const char* line : {"goto 100", "press none", "frame 2"}) game.go(line);
  EXPECT_TRUE(game.view()->findings.empty()) << "that future is gone";
}

}  // namespace
}  // namespace procscope::test
