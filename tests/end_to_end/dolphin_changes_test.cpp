// What the user does in Dolphin while the console stands at a stop.

#include <gtest/gtest.h>

#include <csignal>

#include "tests/end_to_end/program.h"
#include "tests/support/dolphin.h"

namespace procscope::test {
namespace {

class DolphinAtAStop : public testing::Test {
 protected:
  void open_console() { console.emplace(procscope_command({"debug", dolphin.target(), "--json"})); }

  /// The reply, as text.
  std::string ask(const std::string& line) {
    console->write(line + "\n");
    return console->read_line();
  }

  bool comes_to_say(const std::string& line, std::string_view words) {
    return eventually([&] { return ask(line).find(words) != std::string::npos; });
  }

  Dolphin dolphin{{.window = true}};
  std::optional<Process> console;
};

TEST_F(DolphinAtAStop, PausedFromTheStartItSaysSoAndStepsOnceUnpaused) {
  dolphin.pause();
  open_console();
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "Dolphin is paused", ask("step"));
  dolphin.press("F10");
  EXPECT_TRUE(comes_to_say("step", R"("ok":true)"));

  dolphin.pause();
  console->write("step\n");
  EXPECT_TRUE(
      eventually([&] { return console->err().find("or its game has hung") != std::string::npos; }));
  dolphin.press("F10");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, R"("ok":true)", console->read_line());
}

TEST_F(DolphinAtAStop, ACsvBegunWhilePausedIsExactOnceTheGameAnswers) {
  const TempDir folder;
  dolphin.pause();
  open_console();
  ask("log \"" + (folder / "log.csv").string() + "\"");
  dolphin.press("F10");
  ASSERT_TRUE(comes_to_say("step", R"("ok":true)"));
  console->finish();

  // These are the columns `existing` and `exact`, and the end frame if there is one.
  const std::string table = read_text(folder / "log.csv");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, ",true,false,", table);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, ",true,true,,", table);
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, ",true,false,,", table);
}

TEST_F(DolphinAtAStop, ALoadedStateIsNoticedAndHeldAndTheNextStopSaysSo) {
  dolphin.save_state();
  open_console();
  ask("step");
  dolphin.press("F1");
  ASSERT_TRUE(comes_to_say("where", "a savestate was loaded"));

  const std::uint32_t frame = dolphin.frame();
  const Address retraces = dolphin.address_of("machine_retraces");
  const std::uint32_t from = dolphin.load(retraces);
  ASSERT_TRUE(eventually([&] { return dolphin.load(retraces) > from + 10; }));
  EXPECT_EQ(dolphin.frame(), frame);
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "a savestate was loaded", ask("step"));
  EXPECT_PRED_FORMAT2(testing::IsNotSubstring, "a savestate was loaded", ask("step"));
}

TEST_F(DolphinAtAStop, ItsExitIsNoticedWithNoMove) {
  open_console();
  ask("step");
  dolphin.process().signal(SIGKILL);
  EXPECT_TRUE(comes_to_say("where", "the game is gone"));
}

}  // namespace
}  // namespace procscope::test
