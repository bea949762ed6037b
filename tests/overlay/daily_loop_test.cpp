// The Stats panel, and going on with a new build, in the whole window.

#include <gtest/gtest.h>

#include "tests/overlay/demo_app.h"

namespace procscope::ui {
namespace {

const Proc& proc_named(const View& view, const std::string& name) {
  const auto found = std::ranges::find(view.snapshot.procs, name, &Proc::name);
  if (found == view.snapshot.procs.end()) throw std::runtime_error("no proc is named " + name);
  return *found;
}

TEST(NewBuild, AKeyReplaysToTheSameFrameWithTheSelectionAndTheBreakpoints) {
  test::DemoApp window("orphan", 160);
  ASSERT_FALSE(window.view().findings.empty());
  window.ask(typed("break start Torch"));
  const Address old_script = proc_named(window.view(), "Hud").script;
  window.app.context().select_proc(proc_named(window.view(), "Hud"));

  window.rebuilt_as = "orphan-mended";
  window.press("Shift+F4");
  ASSERT_TRUE(
      window.await([&] { return window.shows("Afterglow ends there in the new build only"); }));
  window.settle();
  EXPECT_EQ(window.view().frame, 160U);
  EXPECT_TRUE(window.view().stop);
  EXPECT_TRUE(window.view().findings.empty());
  EXPECT_EQ(window.view().breakpoints.size(), 1U);
  const Proc* selected = window.app.context().selected_proc();
  ASSERT_NE(selected, nullptr);
  EXPECT_EQ(selected->name, "Hud");
  EXPECT_NE(selected->script, old_script);
}

TEST(NewBuild, OneThatDoesNotOpenLeavesTheOldGameAndSaysWhy) {
  test::DemoApp window("demo", 20);
  window.rebuilt_as = "half-written";
  window.app.send(typed("rebuild"));
  window.app.send_requests();
  const std::vector<Notice>& notices = window.app.requests.notices;
  ASSERT_TRUE(test::eventually([&] {
    window.app.update(1);
    return !notices.empty();
  }));
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "half-written", notices[0].text);
  window.ask(typed("frame 1"));
  EXPECT_EQ(window.view().frame, 21U);
}

TEST(StatsPanel, ItFollowsTheLiveGameAndForgetsAFutureThatWasGivenUp) {
  test::DemoApp window("orphan", 130);
  window.app.context().reveal(PanelId::Stats);
  window.settle();
  window.app.document()->panels->toggle_maximised(PanelId::Stats);
  // The torch's end callback starts the afterglow after 120 frames.
  EXPECT_TRUE(window.await([&] { return window.shows("Afterglow"); }));
  for (const char* line : {"goto 50", "press L", "frame 1"}) window.ask(typed(line));
  EXPECT_TRUE(window.await([&] { return !window.shows("Afterglow"); }));
  EXPECT_TRUE(window.shows("Torch"));
}

}  // namespace
}  // namespace procscope::ui
