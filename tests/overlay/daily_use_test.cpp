#include <gtest/gtest.h>

#include "overlay/panels/pixel_source.h"
#include "overlay/shell/actions.h"
#include "tests/overlay/demo_app.h"

namespace procscope::ui {
namespace {

/// On the first proc's name, in the default layout.
const ImVec2 kFirstProc{45, 152};

TEST(Layouts, AKeyChoosesOneAndAPanelThatItLacksBringsAnother) {
  test::DemoApp window("demo", 5);
  const PanelSet& panels = *window.app.document()->panels;
  window.press("Ctrl+3");
  window.draw();
  EXPECT_TRUE(panels.shows(PanelId::Definition));
  EXPECT_FALSE(panels.shows(PanelId::Script));
  EXPECT_EQ(window.settings.layout, "Sprites");

  window.app.context().reveal(PanelId::Script);
  window.settle();
  EXPECT_TRUE(panels.shows(PanelId::Script));
}

TEST(Layouts, HalfAScreenCanShowEveryPanel) {
  test::DemoApp window("demo", 5, {720, 768});
  for (std::size_t i = 0; i < kPanelCount; ++i) {
    window.app.context().reveal(static_cast<PanelId>(i));
    window.settle();
    EXPECT_TRUE(window.app.document()->panels->shows(static_cast<PanelId>(i))) << i;
  }
}

TEST(Layouts, ABadAnimationOpensTheSpritesOnItsSlot) {
  test::DemoApp window("ap-bad-animation", 130);
  window.app.context().show_finding(window.view().findings.at(0));
  window.settle();
  EXPECT_EQ(window.settings.layout, "Sprites");
  EXPECT_TRUE(window.shows("Slot 2 is on no valid animation"));
  EXPECT_FALSE(window.shows("as in slot"));
}

TEST(Replies, AMisspeltBreakpointSaysSoInItsPanel) {
  test::DemoApp window("demo", 5);
  window.app.context().reveal(PanelId::Breakpoints);
  window.ask(request::add_breakpoint({.what = "Weather"}));
  EXPECT_FALSE(window.shows("No symbol or live proc"));
  window.ask(request::add_breakpoint({.what = "Wether"}));
  EXPECT_TRUE(window.shows("No symbol or live proc"));
}

TEST(Replies, AMoveThatGivesUpSaysSoOutsideTheConsole) {
  test::DemoApp window("demo", 5);
  window.ask(request::finish(&window.view().snapshot.procs.at(0)));
  EXPECT_TRUE(window.shows("gave up: it has not happened yet"));
}

TEST(Lists, TheArrowsMoveThroughProcsAndARightClickCopiesARow) {
  test::DemoApp window("demo", 30);
  const Selection& selection = window.app.document()->selection;
  window.click(kFirstProc);
  ASSERT_EQ(selection.id, window.view().snapshot.procs.at(0).id);
  window.press("Down");
  EXPECT_EQ(selection.id, window.view().snapshot.procs.at(1).id);

  window.click(kFirstProc, ImGuiMouseButton_Right);
  EXPECT_TRUE(window.shows("Copy VBlank"));
  EXPECT_TRUE(window.shows("Copy the row"));
  window.press("Escape");
  EXPECT_FALSE(window.shows("Copy the row"));
}

TEST(Opening, AGameWithAHistoryIsClosedOnlyIfTheUserAgrees) {
  test::DemoApp window("demo", 5);
  open_file(window.app, "softlock");
  window.draw();
  window.press("Escape");
  window.settle();
  EXPECT_EQ(window.app.opener().target(), "");
  EXPECT_EQ(window.connection().target(), "demo");

  open_file(window.app, "softlock");
  window.draw();
  window.press("Enter");
  EXPECT_TRUE(window.await(
      [&] { return window.app.started() && window.connection().target() == "softlock"; }));
}

TEST(Opening, SymbolsAreRememberedForTheirGameUntilTheirFileIsGone) {
  const test::TempDir folder;
  const std::string names = folder.write("names.SYM", "08000000 Start\n").string();
  test::DemoApp window("demo", 0);
  open_file(window.app, names);
  ASSERT_TRUE(window.await([&] { return window.settings.companions.contains("demo"); }));
  write_settings(folder / "window.json", window.settings);
  EXPECT_EQ(read_settings(folder / "window.json").companions.at("demo").symbols,
            std::vector{names});

  window.app.close();
  window.app.ask_to_open("demo");
  EXPECT_EQ(window.app.opener().companions().symbols, std::vector{names});
  std::filesystem::remove(names);
  window.app.ask_to_open("demo");
  EXPECT_TRUE(window.app.opener().companions().symbols.empty());
  EXPECT_NE(window.app.requests.notices.at(0).text.find("is gone"), std::string::npos);
}

TEST(Leftovers, AreWhatTheSlotHeldAsItsProcStarted) {
  test::DemoApp window("demo", 60);
  window.ask(typed("break start *"));
  window.ask(request::resume());
  const Proc proc = *window.view().snapshot.proc_at(window.view().stop->proc);
  const auto slot = window.view().memory.bytes(proc.address, window.view().profile->proc.size);
  const Bytes at_start(slot.begin(), slot.end());
  window.ask(request::next(&proc));
  EXPECT_TRUE(std::ranges::equal(window.view().leftovers.of(proc), at_start));
}

TEST(PixelSource, AnObjectsPixelHidesTheBackgroundAndItsHolesDoNot) {
  Bytes registers(0x40);
  Bytes vram(0x18000);
  Bytes oam(0x400);
  // Objects and BG1 are on. BG1 has its map in block 2, and is scrolled right by a tile.
  registers[1] = 0x12;
  registers[0x0B] = 2;
  registers[0x14] = 8;
  // Its second map entry is tile 1 in palette 5, whose top row is solid.
  vram[0x1002] = 1;
  vram[0x1003] = 0x50;
  std::fill_n(vram.begin() + 32, 4, 0x11);
  // Object 3 is tile 2 at the origin, which has one pixel.
  oam[3 * 8 + 4] = 2;
  vram[0x10040] = 0x01;
  const Memory memory(
      std::endian::little,
      {{Address(0x04000000), registers}, {Address(0x06000000), vram}, {Address(0x07000000), oam}});

  EXPECT_EQ(pixel_source(memory, 0, 0).description,
            "OAM 3 at 0x07000018: 8×8, tile 0x2, palette 0");
  EXPECT_EQ(pixel_source(memory, 1, 0).description,
            "BG1, map entry at 0x06001002: tile 0x1, palette 5");
  EXPECT_TRUE(pixel_source(memory, 1, 1).description.starts_with("The backdrop"));
}

}  // namespace
}  // namespace procscope::ui
