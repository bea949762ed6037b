#include <gtest/gtest.h>

#include "tests/mgba-plugin/bare_gba.h"
#include "tests/support/process.h"

namespace procscope::test {
namespace {

TEST(Prompt, TabOnATerminalCompletesANameWithASpaceToOneThatIsAccepted) {
  std::string rom = read_text(demo_rom("demo"));
  const std::string name = "E_MAP BATTL";
  rom.replace(rom.find("GameControl"), name.size(), name);
  const TempDir folder;

  // script(1) gives the program a terminal.
  Process terminal({"script", "-qec", R"(exec "$PROGRAM" debug "$ROM")", "/dev/null"},
                   {"PROGRAM=" + procscope_command({}).front(),
                    "ROM=" + folder.write("a.gba", rom).string(), "TERM=xterm", "SHELL=/bin/sh"});
  const auto type_at_prompt = [&](std::string_view after, std::string_view keys) {
    ASSERT_TRUE(eventually([&] {
      const std::string out = terminal.out();
      return out.find("(procscope) ", out.find(after)) != std::string::npos;
    })) << terminal.out();
    terminal.write(keys);
  };
  type_at_prompt("", "frame 5\n");
  type_at_prompt("frame 5", "proc E_M\t\n");
  type_at_prompt("proc E_M", "quit\n");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "E_MAP BATTL (#1)", terminal.finish().out);
}

}  // namespace
}  // namespace procscope::test
