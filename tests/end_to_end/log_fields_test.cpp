// What a log and the console say of who started and ended a proc.

#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "debuginfo/symbol_file.h"
#include "tests/end_to_end/program.h"
#include "tests/mgba-plugin/bare_gba.h"

namespace procscope::test {
namespace {

std::string demo_log(const std::string& name) {
  const TempDir folder;
  const Outcome outcome =
      run_procscope({"log", "demo:gba", "--frames", "140", "-o", folder / name});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  return read_text(folder / name);
}

/// The first `event` line of a proc that runs the script named `symbol`.
Json first_line(const std::vector<Json>& log, const std::string& event, const std::string& symbol) {
  const auto start = std::ranges::find_if(log, [&](const Json& line) {
    return line.at("event") == "start" && line.at("symbol") == symbol;
  });
  for (auto line = start; line != log.end(); ++line) {
    if (line->at("event") == event && line->at("id") == start->at("id")) return *line;
  }
  throw std::runtime_error("the log has no " + event + " of " + symbol);
}

TEST(LogFields, AStartByAScriptNamesItsProcAndItsInstruction) {
  const auto log = json_lines(demo_log("a.jsonl"));
  // The demo's interface script opens with START_CHILD(ProcScr_Hud).
  const Json interface = first_line(log, "start", "ProcScr_Interface");
  const Json hud = first_line(log, "start", "ProcScr_Hud");
  EXPECT_EQ(hud.at("by"), interface.at("id"));
  EXPECT_EQ(hud.at("instruction"), interface.at("script"));
  EXPECT_EQ(hud.at("instruction_symbol"), "ProcScr_Interface");
}

TEST(LogFields, AStartByNativeCodeNamesTheRoutineAndNoInstruction) {
  const auto log = json_lines(demo_log("a.jsonl"));
  const Json unit = first_line(log, "start", "ProcScr_Unit");
  EXPECT_EQ(unit.at("by"), first_line(log, "start", "ProcScr_Chapter").at("id"));
  EXPECT_TRUE(unit.at("instruction").is_null());
  EXPECT_TRUE(first_line(log, "start", "ProcScr_GameControl").at("by").is_null());

  const SymbolTable symbols(
      read_symbol_file(demo_rom("demo").replace_extension(".elf"), {}).symbols);
  const std::string name = unit.at("caller_symbol");
  const Symbol* routine = symbols.find(name.substr(0, name.find("+0x")));
  ASSERT_NE(routine, nullptr) << name;
  EXPECT_EQ(routine->address.value() + std::stoul(name.substr(name.find('+')), nullptr, 16),
            std::stoul(unit.at("caller").get<std::string>(), nullptr, 16));
}

TEST(LogFields, AnEndHasAnInstructionOnlyIfThatInstructionEndsProcs) {
  const auto log = json_lines(
      run_procscope({"log", "demo:gba", "--frames", "300", "--instructions", "-o", "-"}).out);
  std::map<Json, std::string> text_at;
  std::map<std::string, int> ends;
  for (const Json& line : log) {
    if (line.at("event") == "exec") text_at[line.at("at")] = line.at("text");
    if (line.at("event") != "end" || line.at("reason") == "parent") continue;
    const Json& at = line.at("instruction");
    const std::string text = at.is_null() ? "native" : text_at.at(at);
    EXPECT_EQ(line.at("reason") == "script", text == "END" || text == "END_IF_DUPLICATE") << line;
    EXPECT_TRUE(text == "native" || text.starts_with("END")) << line;
    ++ends[text];
  }
  EXPECT_GT(ends["END"], 0);
  EXPECT_GT(ends["END_EACH ProcScr_Cursor"], 0);
}

TEST(LogFields, EveryFormatForReadingHasNames) {
  const auto log = json_lines(demo_log("a.jsonl"));
  const auto ap =
      std::ranges::find(log, "ap_start", [](const Json& line) { return line.at("event"); });
  ASSERT_NE(ap, log.end());
  EXPECT_EQ(ap->at("symbol"), "Ap_Unit");
  EXPECT_PRED_FORMAT2(testing::IsSubstring,
                      "start Hud #4, by ProcScr_Interface #3, from ProcScr_Interface\n",
                      demo_log("a.txt"));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("started_by":3,"started_from":"ProcScr_Interface")",
                      demo_log("a.json"));
}

TEST(LogFields, TheConsoleGivesTheScriptsLineAndNotTheEnginesHandler) {
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "by ProcScr_Interface (START_CHILD ProcScr_Hud)",
                      run_procscope({"debug", "demo:gba"}, "frame 5\nproc Hud\n").out);
}

TEST(LogFields, ABreakpointOnAStartByAScriptGivesThatLine) {
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "Hud (#4) started by ProcScr_Interface, in the turn",
                      run_procscope({"debug", "demo:gba"}, "break start Hud\ncontinue 5\n").out);
}

}  // namespace
}  // namespace procscope::test
