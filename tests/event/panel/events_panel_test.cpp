#include <gtest/gtest.h>

#include "overlay/panels/panels.h"
#include "tests/event/fake_events.h"
#include "tests/overlay/headless.h"
#include "tests/overlay/one_panel.h"

namespace procscope::test {
namespace {

/// A game that is stopped with its event on ENUN.
class EventsPanel : public testing::Test {
 protected:
  EventsPanel() : script_(fake_.halfwords({0x3420, 5, 0x3020, 0, 0x0120, 0})) {
    fake_.name(script_, "Opening");
    fake_.start_event(script_, 4);
    fake_.start_named("E_MuCtr");
    fake_.put(Address(0x030004B8 + 0xC * 4), 0x2A);
    view_ = view_of(fake_);
    view_.capabilities = {.events = EventMask::all(), .exact = true};
  }

  FakeEvents fake_;
  Address script_;
  View view_;
};

TEST_F(EventsPanel, ShowsTheWaitTheListingAndTheSlots) {
  HeadlessPanels window(view_);
  window.panels.reveal(ui::PanelId::Events);
  window.draw(view_);
  window.capture_text = true;
  window.draw(view_);
  const std::string text = ImGui::GetClipboardText();
  for (const char* words :
       {"at Opening+0x4, where ENUN waits for E_MuCtr", "REMU 0x5", "slot C  0x2A"}) {
    EXPECT_NE(text.find(words), std::string::npos) << words << " is not in " << text;
  }
}

TEST_F(EventsPanel, AClickOnALineAsksForABreakpointThere) {
  OnePanel panel(ui::make_events_panel(), {900, 400});
  panel.view = view_;
  panel.draw();
  for (int y = 50; y < 200 && panel.requests.calls.empty(); y += 6) {
    panel.click({300, static_cast<float>(y)});
  }
  ASSERT_EQ(panel.requests.calls.size(), 1U);
  EXPECT_EQ(panel.requests.calls[0].label, "break event " + to_string(script_));
}

}  // namespace
}  // namespace procscope::test
