#include <gmock/gmock.h>

#include "overlay/widgets/theme.h"
#include "tests/overlay/real_window.h"
#include "tests/windows/wine.h"

namespace procscope::test {
namespace {

class WindowOnWindows : public testing::Test {
 protected:
  // Wine keeps to the display that its first program had.
  WindowOnWindows() { wine_.restart(); }
  void TearDown() override { wine_.restart(); }

  const Wine& wine_ = Wine::get();
  std::filesystem::path settings_ = wine_.application_data() / "procscope/window.json";
  TempDir folder_;
};

TEST_F(WindowOnWindows, ShowsTheGameAndObeysKeysAndClicks) {
  // Explorer passes a file that is dropped on the program as its one argument.
  const auto rom = folder_.write("é hack.gba", read_text(demo_rom("demo")));
  folder_.write("é hack.elf", read_text(demo_rom("demo").replace_extension(".elf")));
  RealWindow window(wine_.command({windows_path(rom), "--frames", "70", "--size", "1280x720"}),
                    wine_.environment(), settings_);
  BareGba gba(demo_rom("demo"), true);
  gba.run(70);
  const Area game = window.await_picture(gba);
  window.display.await_title("é hack.gba (paused) - procscope");

  // The demo's first unit stands in the square of 16 pixels at 64, 64.
  const Area unit{game.x + 2 * 60, game.y + 2 * 60, 2 * 24, 2 * 24};
  window.display.click(unit.x + unit.width / 2, unit.y + unit.height / 2);
  ASSERT_TRUE(eventually(
      [&] { return count_colour(window.display.screen(), unit, ui::colour::kCurrent) > 100; }));
  window.display.press({"F9"});
  EXPECT_THAT(window.await_breakpoints(1)[0], testing::StartsWith("break exec ProcScr_Unit+"));
  window.display.press({"F9"});
  window.await_breakpoints(0);

  // A click on the ground takes the outline away, so that the pictures can be compared again.
  window.display.click(game.x + 1, game.y + game.height - 2);
  window.command("frame 10");
  gba.run(10);
  window.await_picture(gba);
  window.quit();
}

}  // namespace
}  // namespace procscope::test
