#include <gtest/gtest.h>

#include "guest/text.h"
#include "overlay/widgets/theme.h"
#include "tests/overlay/real_window.h"
#include "tests/support/dolphin.h"

namespace procscope::test {
namespace {

namespace fs = std::filesystem;

fs::path copy_of_demo(const TempDir& folder) {
  fs::copy_file(demo_rom("demo"), folder / "hack.gba");
  fs::copy_file(build_path("demo/gba/demo.elf"), folder / "hack.elf");
  return folder / "hack.gba";
}

bool contains(const std::string& text, std::string_view part) {
  return text.find(part) != std::string::npos;
}

TEST(Window, ItPlaysGoesBackShowsOnlyTheGameAndSavesAStateThatMgbaOpens) {
  const TempDir folder;
  RealWindow window(folder, {copy_of_demo(folder).string(), "--frames", "60"});
  BareGba gba(demo_rom("demo"), true);
  gba.run(60);
  window.await_picture(gba);
  window.display.await_title("hack.gba (paused) - procscope");

  window.display.xdotool({"keydown", "Right", "key", "F8"});
  gba.run(1, parse_buttons("Right"));
  window.await_picture(gba);
  window.display.xdotool({"keyup", "Right"});
  window.command("frame 20");
  gba.run(20);
  window.await_picture(gba);

  window.display.press({"shift+F8", "F1"});
  window.display.await_title("hack.gba (past) - procscope");
  BareGba earlier(demo_rom("demo"), true);
  earlier.run(60);
  earlier.run(1, parse_buttons("Right"));
  earlier.run(19);
  window.await_picture(earlier, 3);

  window.display.press({"F6"});
  ASSERT_TRUE(eventually([&] { return fs::exists(folder / "hack.ss1"); }));
  ASSERT_TRUE(earlier.load_state(folder / "hack.ss1"));
  earlier.run(1);
  EXPECT_TRUE(earlier.pixels() == gba.pixels());
}

TEST(Window, ABreakpointOutlivesARebuildAndTheProgram) {
  const TempDir folder;
  const fs::path rom = copy_of_demo(folder);
  {
    RealWindow window(folder, {rom.string(), "--frames", "10"});
    window.display.await_title("hack.gba (paused) - procscope");
    window.command("break sta\tProcScr_GameC\t");
    EXPECT_EQ(window.await_breakpoints(1)[0], "break start ProcScr_GameControl");

    constexpr Area kBanner{0, 50, 1280, 22};
    const auto banner = [&] {
      return count_colour(window.display.screen(), kBanner, ui::colour::kBackdrop) > 15'000;
    };
    EXPECT_FALSE(banner());
    fs::last_write_time(rom, fs::last_write_time(rom) + std::chrono::seconds(5));
    ASSERT_TRUE(eventually(banner));
    window.display.press({"F4"});
    EXPECT_TRUE(eventually([&] { return !banner(); }));
    window.quit();
  }
  // With no --frames it runs, so only the breakpoint can pause it with a script on show.
  RealWindow again(folder, {rom.string()});
  again.display.await_title("hack.gba (paused) - procscope");
  constexpr Area kScript{930, 70, 340, 250};
  ASSERT_TRUE(eventually(
      [&] { return count_colour(again.display.screen(), kScript, ui::colour::kCurrent) > 10; }));
  again.display.press({"F9"});
  EXPECT_EQ(again.await_breakpoints(2)[1], "break exec ProcScr_GameControl+0x0");
}

TEST(Window, AReloadJustAfterASavePlaysOnFromThatSave) {
  const TempDir folder;
  // The demo saves how often it has been switched on, in its second byte.
  const auto boots = [&] {
    return fs::exists(folder / "hack.sav") ? read_text(folder / "hack.sav").at(1) : 0;
  };
  RealWindow window(folder, {copy_of_demo(folder).string(), "--frames", "5"});
  window.display.await_title("hack.gba (paused) - procscope");
  EXPECT_TRUE(eventually([&] { return boots() == 1; }));
  window.display.press({"F4"});
  EXPECT_TRUE(eventually([&] { return boots() == 2; }));
  window.quit();
}

TEST(Window, ASaveThatCannotBeWrittenIsOneNoticeAndTheGameGoesOn) {
  const TempDir folder;
  const fs::path save = folder.write("hack.sav", std::string(0x8000, '\xFF'));
  fs::permissions(save, fs::perms::owner_read);
  RealWindow window(folder, {copy_of_demo(folder).string(), "--frames", "130"});
  BareGba gba(demo_rom("demo"), true);
  gba.run(130);
  window.await_picture(gba);
  constexpr Area kNotices{800, 500, 480, 190};
  EXPECT_TRUE(eventually(
      [&] { return count_colour(window.display.screen(), kNotices, ui::colour::kError) > 20; }));

  const std::vector<std::string> lines = lines_of(window.quit());
  EXPECT_EQ(std::ranges::count_if(
                lines, [](const std::string& line) { return contains(line, "cannot write"); }),
            1);
  EXPECT_TRUE(read_text(save) == std::string(0x8000, '\xFF'));
}

TEST(Window, AFileThatIsNoRomIsAnErrorOnTheStartScreenAndDamagedSettingsAreLeftAlone) {
  const TempDir folder;
  fs::create_directory(folder / "procscope");
  const fs::path settings = folder.write("procscope/window.json", "{ mine");
  RealWindow window(folder, {folder.write("hack.gba", "not a ROM").string()});
  window.display.await_title("procscope");
  ASSERT_TRUE(eventually([&] { return contains(window.process.err(), "hack.gba"); }));
  EXPECT_TRUE(eventually([&] {
    return count_colour(window.display.screen(), {0, 0, 1280, 360}, ui::colour::kError) > 20;
  }));

  fs::copy_file(demo_rom("demo"), folder / "demo.gba");
  window.display.press({"ctrl+o"});
  window.choose("demo.gba");
  window.display.await_title("demo.gba - procscope");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "window.json", window.quit());
  EXPECT_EQ(read_text(settings), "{ mine");
}

TEST(Window, AllIsStillDrawnAfterTheTextsSizeHasChanged) {
  const TempDir folder;
  RealWindow window(folder, {"demo:gba", "--frames", "30"});
  window.display.await_title("demo:gba (paused) - procscope");
  window.display.press({"ctrl+minus", "F8"});
  BareGba gba(demo_rom("demo"), true);
  gba.run(31);
  window.await_picture(gba);
  EXPECT_TRUE(
      eventually([&] { return ui::read_settings(folder / "procscope/window.json").zoom < 1; }));
}

TEST(Window, AScreenshotIsAPngOfTheSizeAskedFor) {
  const TempDir folder;
  const fs::path file = folder / "shot.png";
  RealWindow window(folder, {"demo:gba", "--frames", "5", "--screenshot", file.string()});
  EXPECT_EQ(window.process.finish().status, 0);

  const std::string png = read_text(file);
  const Memory header(std::endian::big, {{Address(0), as_bytes(png)}});
  EXPECT_EQ(png.substr(1, 3), "PNG");
  EXPECT_EQ(header.u32(Address(16)), 1280U);
  EXPECT_EQ(header.u32(Address(20)), 720U);
  EXPECT_FALSE(fs::exists(folder / "procscope"));
}

TEST(Window, AScreenshotFailsIfOneOfItsCommandsDoes) {
  const TempDir folder;
  RealWindow window(
      folder, {"demo:gba", "--command", "dance", "--screenshot", (folder / "shot.png").string()});
  const Outcome outcome = window.process.finish();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "dance")) << outcome.err;
}

TEST(Window, AScreenshotDoesNotWaitForAnEmulatorThatHasGone) {
  const TempDir folder;
  const std::string target = Dolphin().target();
  RealWindow window(folder, {target, "--screenshot", (folder / "shot.png").string()});
  const Outcome outcome = window.process.finish();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_TRUE(contains(outcome.err, "no process")) << outcome.err;
}

TEST(Window, AttachesAgainWhenDolphinsGameRestarts) {
  Dolphin dolphin({.qt = true});
  const TempDir config;
  RealWindow window(config, {dolphin.target()});
  const std::string running = dolphin.target() + " - procscope";
  window.display.await_title(running);

  dolphin.press("Escape");
  window.display.await_title(dolphin.target() + " (ended) - procscope");
  dolphin.play_again();
  window.display.await_title(running);
  window.quit();
  dolphin.wait_frames(2);
}

TEST(Window, NoDisplayAndAWrongSizeEachGetAMessage) {
  const std::pair<std::string, std::string_view> cases[] = {{"1280x720", "needs a display"},
                                                            {"big", "1280x720"}};
  for (const auto& [size, advice] : cases) {
    const Outcome outcome =
        Process(procscope_command({"demo:gba", "--size", size}), {"DISPLAY", "WAYLAND_DISPLAY"})
            .finish();
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(contains(outcome.err, advice)) << outcome.err;
  }
}

}  // namespace
}  // namespace procscope::test
