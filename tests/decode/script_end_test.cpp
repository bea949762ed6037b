// Where a script ends, when no symbol gives its size.

#include <gtest/gtest.h>

#include "decode/disassembly.h"
#include "decode/listing.h"
#include "decode/script.h"
#include "tests/support/fake_guest.h"

namespace procscope {
namespace {

/// A letter for each line: sure, uncertain, or marked with a fault.
std::string certainty(const test::FakeGuest& game, Address script, Address at = {}) {
  std::string letters;
  for (const ListingLine& line : list_script(game.guest(), script, at)) {
    letters += line.problem ? '!' : line.uncertain ? '?' : '.';
  }
  return letters;
}

struct ScriptEnd : testing::Test {
  test::FakeGuest game;
  std::vector<std::uint32_t> repeat = game.op("REPEAT", {game.routine().value()});
  std::vector<std::uint32_t> bad_call = game.op("CALL", {0x0F000001});
  std::vector<std::uint32_t> end = game.op("END");
};

TEST_F(ScriptEnd, WhatFollowsARepeatMayBeANeighbourAndGetsNoMark) {
  const Address script = game.script({bad_call, repeat, game.op("GOTO", {4}), end});
  EXPECT_EQ(certainty(game, script), "!.??");
  EXPECT_NE(
      disassemble_script(game.guest(), script, Syntax::C)
          .text.find("may end here: what follows may belong to something else.\n    PROC_GOTO"),
      std::string::npos);
}

TEST_F(ScriptEnd, NeitherTheNameNorTheDataBehindARepeatIsTakenForTheScripts) {
  const Address name = game.text("Neighbour");
  EXPECT_FALSE(script_name(game.guest(), game.script({repeat, game.op("NAME", {name.value()})})));
  EXPECT_EQ(certainty(game, game.script({repeat, {0x40004321, 7}})), ".");
}

TEST_F(ScriptEnd, ALabelAfterTheEndMayOpenANeighbour) {
  const Address script = game.script({end, game.op("LABEL", {0}), repeat, game.op("GOTO", {0})});
  EXPECT_EQ(certainty(game, script).substr(0, 4), ".???");
}

TEST_F(ScriptEnd, ANeighboursLoopOnTheSameLabelProvesNothing) {
  const auto label = game.op("LABEL", {0});
  EXPECT_EQ(certainty(game, game.script({label, repeat, label, game.op("GOTO", {0}), end})),
            "..???");
}

TEST_F(ScriptEnd, AnEndAGotoACursorOrASizeMakesItSure) {
  EXPECT_EQ(certainty(game, game.script({repeat, end})), "..");
  const auto label = game.op("LABEL", {1});
  const auto go = game.op("GOTO", {1});
  EXPECT_EQ(certainty(game, game.script({go, game.op("LABEL", {2}), bad_call, label, end})),
            "..!..");
  const Address script = game.script({repeat, bad_call, end});
  EXPECT_EQ(certainty(game, script, script + 8), ".!.");
  game.name(script, "ProcScr_Sized", 3 * 8);
  EXPECT_EQ(certainty(game, script), ".!.");
  EXPECT_EQ(certainty(game, game.script({label, repeat, bad_call, go, end})), "..!..");
}

}  // namespace
}  // namespace procscope
