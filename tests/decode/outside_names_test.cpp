// A disassembly builds by itself, in the macros of either decompilation.

#include <gtest/gtest.h>

#include "decode/disassembly.h"
#include "guest/error.h"
#include "tests/support/fake_guest.h"

namespace procscope {
namespace {

bool has_text(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

TEST(OutsideNames, EachIsDefinedOnceAndTheScriptsOwnIsNot) {
  test::FakeGuest game;
  game.name(Address(0x08001000), "Step");
  game.name(Address(0x08002000), "ProcScr_Child");
  const Address script = game.script({game.op("CALL", {0x08001001}),
                                      {0x00050002, 0x08001001},
                                      {0x00000006, 0x08002000},
                                      game.op("JUMP", {0})},
                                     "ProcScr_Main");
  game.put(script + 28, script.value());

  const Disassembly ea = disassemble_script(game.guest(), script, Syntax::EventAssembler);
  EXPECT_EQ(ea.outside_names,
            "#ifndef ProcScr_Child\n#define ProcScr_Child 0x2000\n#endif\n"
            "#ifndef Step\n#define Step 0x1000\n#endif\n");
  EXPECT_TRUE(has_text(ea.text, "SHORT 0x02 0x5; POIN Step|1")) << ea.text;
  const Disassembly c = disassemble_script(game.guest(), script, Syntax::C);
  EXPECT_EQ(c.outside_names, "extern const struct ProcCmd ProcScr_Child[];\nvoid Step();\n");
  EXPECT_TRUE(has_text(c.text, "{0x02, 5, Step},")) << c.text;
}

TEST(OutsideNames, AnFe9RowThatNoMacroFitsKeepsItsSymbol) {
  test::FakeGuest game("FE9U");
  const Address script = game.words({0x0001200F, game.routine("Fade").value(), 0});
  EXPECT_TRUE(
      has_text(disassemble_script(game.guest(), script, Syntax::C).text, "0x0001200F, (u32)Fade,"));
}

TEST(Dialects, Fe6AndFe7HaveMacrosOfTheirOwn) {
  test::FakeGuest game;
  const Address script = game.words({0x04, 0, 0x10006, 0x08002000, 0x07, 0x08002000, 0x11, 0, 0x12,
                                     0, 0x17, 0, 0x0D, 0x08002000});
  const std::string text =
      disassemble_script_in(Dialect::Fe6, game.guest(), script, Syntax::C).text;
  const std::string macros = script_macros_in(Dialect::Fe6, game.profile, Syntax::C);
  for (const char* name :
       {"struct ProcScr ", "PROC_ONEND(", "PROC_START_CHILD_LOCKING(", "PROC_START_BUGGED(",
        "PROC_GOTO_SCR(", "PROC_END_IF_DUP", "PROC_SET_FLAG2", "PROC_END_DUPS"}) {
    EXPECT_TRUE(has_text(text, name) && has_text(macros, name)) << name;
  }
  EXPECT_FALSE(has_text(text + macros, "DUPLICATE"));
  EXPECT_THROW(script_macros_in(Dialect::Fe6, game.profile, Syntax::EventAssembler), Error);
}

}  // namespace
}  // namespace procscope
