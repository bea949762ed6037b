#include "decode/script.h"

#include <gtest/gtest.h>

#include "tests/support/fake_guest.h"

namespace procscope {
namespace {

using test::FakeGuest;
using Lines = std::vector<std::string>;

Lines texts(const FakeGuest& game, const std::vector<Instruction>& script) {
  Lines lines;
  for (const Instruction& instruction : script) {
    lines.push_back(describe(game.guest(), instruction));
  }
  return lines;
}

TEST(Script, GbaInstructionsAreOpcodeImmediateAndPointer) {
  FakeGuest game;
  const Address script =
      game.words({0x00000001, game.text("E_\x1B").value(), 0x0010000E, 0, 0xFFFE0018,
                  game.routine("Shake").value(), 0x0001001A, 7, 0, 0});
  EXPECT_EQ(texts(game, decode_script(game.guest(), script)),
            (Lines{R"(NAME "E_\x1B")", "SLEEP 16", "CALL_ARG Shake, -2", "BAD_001A 1, 7", "END"}));
}

TEST(Script, Fe9SizesComeFromTheTableAndForUnknownCodesFromTheHeader) {
  FakeGuest game("FE9U");
  game.put(game.profile.at(Site::Registry) + 4,
           game.words({0, 0, game.routine("OpenFile").value()}).value());
  game.profile.instructions.opcodes.erase(0x102);
  const Address script =
      game.words({0x0003000A, 0x00052102, 0x1234, 0x00023019, game.routine("Fade").value(), 9, 0});
  EXPECT_EQ(texts(game, decode_script(game.guest(), script)),
            (Lines{"Sleep 3", "Dict1_02 5, 0x1234 (OpenFile)", "CallFunc2Arg 2, Fade, 9", "End"}));
  EXPECT_EQ(instruction_before(game.guest(), script, script + 12)->address, script + 4);
  EXPECT_FALSE(instruction_before(game.guest(), script, script + 8));
}

TEST(Script, OneWithNoEndStopsWhereControlCannotFallThrough) {
  FakeGuest game;
  const Address name = game.text("Next");
  const Address script = game.script({game.op("LABEL", {1}), game.op("GOTO", {1})});
  game.script({game.op("NAME", {name.value()}), game.op("END")});
  EXPECT_EQ(decode_script(game.guest(), script).size(), 2U);
  EXPECT_FALSE(script_name(game.guest(), script));
}

TEST(Script, LabelsPastTheFirstEndAreListedButAGotoCannotFindThem) {
  FakeGuest game;
  const Address script =
      game.script({game.op("LABEL", {1}), game.op("END"), game.op("LABEL", {2}), game.op("END")});
  EXPECT_EQ(decode_script(game.guest(), script).size(), 4U);
  EXPECT_EQ(find_label(game.guest(), script, 1), script);
  EXPECT_FALSE(find_label(game.guest(), script, 2));
}

TEST(Script, AfterAJumpTheListingIsThatOfTheScriptJumpedTo) {
  FakeGuest game;
  const Address other = game.script({game.op("SLEEP", {1}), game.op("BLOCK")});
  const Address script = game.script({game.op("JUMP", {other.value()})});
  EXPECT_EQ(texts(game, decode_script_around(game.guest(), script, other + 8)),
            (Lines{"SLEEP 1", "BLOCK"}));
}

TEST(Script, ANameASymbolOrAnAddressSelectsIt) {
  FakeGuest game;
  const Address script = game.script({game.op("END")}, "ProcScr_Fade");
  for (const std::string& pattern : Lines{"e_fade", "ProcScr_*", to_string(script), "*"}) {
    EXPECT_TRUE(selects(game.guest(), pattern, script, "E_FADE")) << pattern;
  }
  EXPECT_FALSE(selects(game.guest(), "Fade", script, "E_FADE"));
  EXPECT_EQ(resolve_address(game.symbols, "ProcScr_Fade+0x10"), script + 16);
}

}  // namespace
}  // namespace procscope
