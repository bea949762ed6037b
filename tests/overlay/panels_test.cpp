#include <gtest/gtest.h>

#include <random>

#include "overlay/moves.h"
#include "overlay/panels/proc/jump_lanes.h"
#include "tests/overlay/headless.h"
#include "tests/overlay/one_panel.h"

namespace procscope::ui {
namespace {

/// The text of all panels, as ImGui's own log has it.
std::string text_of(test::HeadlessPanels& window, const View& view) {
  window.draw(view);
  window.capture_text = true;
  window.draw(view);
  window.capture_text = false;
  return ImGui::GetClipboardText();
}

TEST(Panels, AHostileNameStaysText) {
  test::FakeGuest fake;
  const Address script = fake.script(
      {fake.op("NAME", {fake.text("%s%n##a\x1B").value()}), fake.op("BLOCK")}, "%n###b");
  const Address proc = fake.start(script, Address(3));
  const View view = test::view_of(fake);
  test::HeadlessPanels window(view);
  window.selection.proc = proc;

  const std::string text = text_of(window, view);
  EXPECT_NE(text.find("%s%n##a\\x1B"), std::string::npos) << text;
  EXPECT_NE(text.find("%n###b"), std::string::npos);
  EXPECT_EQ(text.find('\x1B'), std::string::npos);
}

TEST(Panels, EveryTabSaysWhatWouldFillItWhileTheGameHasNothing) {
  const test::FakeGuest fake;
  const View view = test::view_of(fake);
  test::HeadlessPanels window(view);
  const std::pair<PanelId, std::string_view> hints[] = {
      {PanelId::Procs, "No proc is alive"},     {PanelId::Script, "Select a proc"},
      {PanelId::Findings, "No finding so far"}, {PanelId::Profile, "What each script costs"},
      {PanelId::Breakpoints, "No breakpoints"},
  };
  for (const auto& [panel, hint] : hints) {
    window.panels.reveal(panel);
    EXPECT_NE(text_of(window, view).find(hint), std::string::npos) << hint;
  }
}

TEST(Panels, APoolOfRandomBytesIsShownAsDamageInTheSmallestWindow) {
  for (const char* game : {"FE8U", "FE9U"}) {
    test::FakeGuest fake(game);
    std::mt19937 random(7);
    for (const AddressRange range : {fake.profile.pool(), fake.profile.ap_array()}) {
      for (std::uint32_t offset = 0; offset < range.size; offset += 4) {
        const auto word = static_cast<std::uint32_t>(random());
        fake.put(range.start + offset,
                 word % 2 == 0 ? word : fake.profile.slot_address(word % 64).value());
      }
    }
    const View view = test::view_of(fake);
    test::HeadlessPanels window(view, {Settings::kSmallestWidth, Settings::kSmallestHeight});
    for (std::uint32_t i = 0; i < 2 * kPanelCount; ++i) {
      window.selection = {.proc = fake.profile.slot_address(i), .ap = i};
      window.panels.reveal(static_cast<PanelId>(i % kPanelCount));
      window.draw(view);
      window.panels.reveal(PanelId::Procs);
      EXPECT_NE(text_of(window, view).find("⚠"), std::string::npos);
    }
  }
}

TEST(Panels, ALineGetsABreakpointByItsSymbolAndLosesItByItsNumber) {
  test::FakeGuest fake;
  const Address script = fake.script({fake.op("SLEEP", {1}), fake.op("END")}, "Fade");
  View view = test::view_of(fake);
  const Timeline timeline;
  Selection selection;
  Requests requests;
  const PanelContext context{view, view.guest(), timeline, selection, requests};

  toggle_breakpoint(context, script + 8);
  view.breakpoints = {{.number = 4, .kind = Breakpoint::Kind::Exec, .range = {script + 8, 1}}};
  toggle_breakpoint(context, script + 8);
  run_to(context, Address(0x02000010));
  EXPECT_EQ(test::labels_of(requests),
            (std::vector<std::string>{"break exec Fade+0x8", "delete 4", "until 0x02000010"}));
}

TEST(JumpLanes, AnArrowGoesOutsideTheShorterOnesThatItPasses) {
  std::vector<Jump> jumps = {{9, 0}, {2, 4}, {6, 5}};
  EXPECT_EQ(assign_lanes(jumps), 2U);
  for (const Jump& jump : jumps) EXPECT_EQ(jump.lane, jump.from == 9 ? 1U : 0U);
}

}  // namespace
}  // namespace procscope::ui
