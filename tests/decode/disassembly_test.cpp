#include "decode/disassembly.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "decode/listing.h"
#include "guest/error.h"
#include "guest/text.h"
#include "tests/decode/sample_aps.h"

namespace procscope {
namespace {

using test::FakeGuest;

/// Without its first line, and with each run of spaces as one.
std::string squeezed(const Disassembly& disassembly) {
  std::string text = disassembly.text.substr(disassembly.text.find('\n') + 1);
  const auto both_spaces = [](char a, char b) { return a == ' ' && b == ' '; };
  text.erase(std::unique(text.begin(), text.end(), both_spaces), text.end());
  return text;
}

std::vector<std::string_view> kinds_in(const FakeGuest& game, Address script) {
  std::vector<std::string_view> kinds;
  for (const Problem& problem : disassemble_script(game.guest(), script, Syntax::C).problems) {
    kinds.push_back(problem.kind);
  }
  return kinds;
}

TEST(Disassembly, AGbaScriptIsWrittenInTheMacrosOfEitherSyntax) {
  FakeGuest game;
  const Address child = game.script({game.op("END")}, "ProcScr_Child");
  game.put(Address(0x08001000), 0x3F3F2241);
  const Address script = game.script({game.op("NAME", {0x08001000}),
                                      game.op("LABEL", {1}),
                                      game.op("CALL_ARG", {game.routine("Step").value(), 0xFFFE}),
                                      game.op("REPEAT", {0x08002001}),
                                      {0x00010006, child.value()},
                                      {0x00000006, child.value()},
                                      game.op("GOTO", {1})},
                                     "ProcScr_Main");
  const std::string c = squeezed(disassemble_script(game.guest(), script, Syntax::C));
  EXPECT_EQ(c, R"(const struct ProcCmd ProcScr_Main[] = {
 PROC_NAME("A\"?\?"),

 PROC_LABEL(1),
 PROC_CALL_ARG(Step, -2),
 PROC_REPEAT((void *)0x08002001),
 PROC_START_CHILD_BLOCKING(ProcScr_Child),
 {0x06, 0, ProcScr_Child}, // START_CHILD_BLOCKING ProcScr_Child
 PROC_GOTO(1),
};
)");
  const std::string ea = squeezed(disassemble_script(game.guest(), script, Syntax::EventAssembler));
  EXPECT_EQ(ea, R"(ALIGN 4
ProcScr_Main:
 PROC_SET_NAME(0x1000) // "A"??"

 PROC_LABEL(1)
 PROC_CALL_ROUTINE_ARG(Step|1, -2)
 PROC_LOOP_ROUTINE(0x2001)
 PROC_NEW_CHILD_BLOCKING(ProcScr_Child)
 SHORT 0x06 0x0; POIN ProcScr_Child // START_CHILD_BLOCKING ProcScr_Child
 PROC_GOTO(1)
)");
}

TEST(Disassembly, EventAssemblerGetsAPointerToRamAsAWord) {
  FakeGuest game;
  const Address script = game.script({game.op("CALL", {0x03001001}), game.op("END")});
  EXPECT_NE(disassemble_script(game.guest(), script, Syntax::EventAssembler)
                .text.find("SHORT 0x02 0x0; WORD 0x3001001"),
            std::string::npos);
}

TEST(Disassembly, Fe9HasItsOwnNamesAndNeitherEventAssemblerNorAps) {
  FakeGuest game("FE9U");
  const Address script =
      game.script({game.op("Sleep", {3}),
                   game.op("CallFunc2Arg", {7, game.routine("Fade").value(), 32}),
                   {0x00052102, 9},
                   game.op("End")},
                  "E_Title");
  EXPECT_EQ(squeezed(disassemble_script(game.guest(), script, Syntax::C)),
            R"(const u32 E_Title[] = {
 Sleep(3),
 CallFunc2Arg(7, Fade, 0x20),
 Call8A290OrYield(5, 0x9),
 End,
};
)");
  EXPECT_THROW(disassemble_script(game.guest(), script, Syntax::EventAssembler), Error);
  EXPECT_THROW(disassemble_ap(game.guest(), script, Syntax::C), Error);
}

TEST(Disassembly, AnApDefinitionInEventAssemblerHasLabelsForItsOffsets) {
  FakeGuest game;
  const Address definition = game.halfwords({4, 6, 4, 12, 1, 0xF8, 0x5000, 0, 6, 2, 0, 0, 0xFFFF});
  game.name(definition, "Ap_Bat");
  EXPECT_EQ(squeezed(disassemble_ap(game.guest(), definition, Syntax::EventAssembler)), R"(ALIGN 4
Ap_Bat:
 SHORT Ap_Bat_Frames-Ap_Bat // frame table
 SHORT Ap_Bat_Animations-Ap_Bat // animation table

Ap_Bat_Frames:
 SHORT Ap_Bat_Frame0-Ap_Bat_Frames // frame 0

Ap_Bat_Animations:
 SHORT Ap_Bat_Animation0-Ap_Bat_Animations // animation 0

Ap_Bat_Frame0:
 SHORT 1 // 1 part
 SHORT 0x00F8 0x5000 0x0000 // 16x16 at (0, -8), tile 0x0, flip x
 SHORT 0x0006 // source tiles in the sheet

Ap_Bat_Animation0:
 SHORT 2 0 // frame 0 for 2 updates
 SHORT 0 0xFFFF // loop
)");
}

TEST(Disassembly, WhatIsOutsideMemoryOrOutOfLineIsRefused) {
  FakeGuest game;
  EXPECT_THROW(disassemble_script(game.guest(), Address(0x0F000000), Syntax::C), Error);
  EXPECT_THROW(disassemble_script(game.guest(), Address(0x08000002), Syntax::C), Error);
  EXPECT_THROW(disassemble_ap(game.guest(), Address(0x0F000000), Syntax::C), Error);
}

TEST(Disassembly, ARomOffsetMeansItsAddress) {
  FakeGuest game;
  const Address script = game.script({game.op("END")});
  const Address definition = game.halfwords(test::kTablesApart);
  EXPECT_EQ(disassemble_script(game.guest(), script - 0x08000000, Syntax::C).text,
            disassemble_script(game.guest(), script, Syntax::C).text);
  EXPECT_EQ(disassemble_ap(game.guest(), definition - 0x08000000, Syntax::C).text,
            disassemble_ap(game.guest(), definition, Syntax::C).text);
}

TEST(Disassembly, ItSaysWhenAScriptLooksLikeSomethingElse) {
  FakeGuest game;
  const auto text_at = [&](Address at) {
    return squeezed(disassemble_script(game.guest(), at, Syntax::C));
  };
  EXPECT_TRUE(
      text_at(game.halfwords(test::kTablesTogether)).starts_with("// This looks like an AP"));
  EXPECT_TRUE(text_at(game.words({0xB083B5F0, 1, 0x4A358035, 2})).starts_with("// This does not"));
}

TEST(StaticChecks, EachFaultOfAScriptIsMarkedOnItsLine) {
  FakeGuest game;
  const Address script = game.script({game.op("CALL", {0x08002000}),
                                      game.op("CALL", {0x0F000001}),
                                      game.op("START_CHILD", {4}),
                                      game.op("GOTO", {3}),
                                      {0x1A, 0},
                                      game.op("END"),
                                      game.op("LABEL", {3})});
  game.name(script, "ProcScr_Bad", 7 * 8);
  EXPECT_EQ(kinds_in(game, script),
            (std::vector<std::string_view>{"bad-callback", "bad-callback", "bad-opcode",
                                           "missing-label", "bad-opcode"}));
  EXPECT_NE(squeezed(disassemble_script(game.guest(), script, Syntax::C))
                .find("PROC_GOTO(3), // missing-label: the script has no label 3"),
            std::string::npos);
}

TEST(StaticChecks, ArmRoutinesAndClearedCallbacksAreNoFault) {
  FakeGuest game;
  const Address arm = game.words({0xE92D4000});
  const Address script = game.script({game.op("CALL", {arm.value()}), game.op("SET_END_CB", {0}),
                                      game.op("END_EACH", {0}), game.op("END")});
  EXPECT_TRUE(kinds_in(game, script).empty());
}

TEST(StaticChecks, AFrameIndexPastTheTableAndALoopOfNothingAreMarked) {
  FakeGuest game;
  std::vector<std::uint16_t> words = test::kTablesTogether;
  words[21] = 2;
  words[24] = 0;
  words[25] = 0xFFFF;
  const Disassembly result = disassemble_ap(game.guest(), game.halfwords(words), Syntax::C);
  ASSERT_EQ(result.problems.size(), 2U);
  EXPECT_NE(squeezed(result).find(" 3, 2, // frame 2 for 3 updates; ap-bad-animation: animation 0 "
                                  "shows frame 2, but the table has 2 frames\n"),
            std::string::npos);
  EXPECT_TRUE(result.problems[1].message.ends_with("hangs the game"));
}

TEST(Listing, GotosLeadToTheirLinesAndJumpsMayLeadOutOfIt) {
  FakeGuest game;
  const Address other = game.script({game.op("END")});
  const Address script = game.script({game.op("GOTO", {2}), game.op("LABEL", {1}),
                                      game.op("LABEL", {2}), game.op("JUMP", {other.value()})});
  const std::vector<ListingLine> lines = list_script(game.guest(), script);
  ASSERT_GE(lines.size(), 4U);
  EXPECT_EQ(lines[0].target_line, 2U);
  EXPECT_EQ(lines[1].target, Address());
  EXPECT_EQ(lines[3].target, other);
  EXPECT_EQ(lines[3].target_line, std::nullopt);
}

RC_GTEST_PROP(Disassembly, HostileNamesNeverLeaveTheirLine, (const std::string& name)) {
  FakeGuest game;
  const Address routine = game.routine(name + "\n\x1B\\");
  const Address script = game.script({game.op("NAME", {game.text(name + "\n\\").value()}),
                                      game.op("CALL", {routine.value()}), game.op("END")});
  for (const Syntax syntax : {Syntax::C, Syntax::EventAssembler}) {
    std::string text = disassemble_script(game.guest(), script, syntax).text;
    RC_ASSERT(text.find("\\\n") == std::string::npos);
    RC_ASSERT(std::erase(text, '\n') == 6U);
    RC_ASSERT(printable(text) == text);
  }
}

}  // namespace
}  // namespace procscope
