#include <gtest/gtest.h>

#include <random>

#include "overlay/panels/panels.h"
#include "overlay/panels/timeline/axis.h"
#include "tests/overlay/one_panel.h"

namespace procscope::ui {
namespace {

using Commands = std::vector<std::string>;

/// In a panel of 1000 by 400: the ruler, the first rows, and the ends of the axis.
constexpr float kRuler = 42, kTreeRow = 62, kMapRow = 80, kFadeRow = 98, kLeft = 233, kRight = 983;

class TimelinePanel : public testing::Test, public test::OnePanel {
 protected:
  /// Map lives throughout. Under it, one Fade lives from frame 100 to 200 and one within frame 250.
  TimelinePanel() : OnePanel(make_timeline_panel(), {1000, 400}) {
    const auto start = [&](Frame frame, LifetimeId id, const char* name, LifetimeId parent) {
      timeline.write({frame, 0, ProcStarted{.id = id, .name = name, .parent = parent, .tree = 3}});
    };
    start(0, 1, "Map", 0);
    start(100, 2, "Fade", 1);
    timeline.write({200, 0, ProcEnded{.id = 2}});
    start(250, 3, "Fade", 1);
    timeline.write({250, 0, ProcEnded{.id = 3}});
    timeline.advance(280);
    view.frame = view.newest_frame = 280;
    view.stop = Stop{};
    view.rewinds = true;
  }

  /// At first it shows 300 frames, from 0.
  static float x_of(double frame) {
    return kLeft + (kRight - kLeft) * static_cast<float>(frame / 300);
  }
};

TEST_F(TimelinePanel, AClickSelectsALifetimeEvenOneWithinAFrame) {
  click({x_of(150), kFadeRow});
  EXPECT_EQ(selection.id, 2U);
  click({x_of(250.5), kFadeRow});
  EXPECT_EQ(selection.id, 3U);
  click({x_of(50), kMapRow});
  EXPECT_EQ(selection.id, 1U);
  EXPECT_EQ(test::labels_of(requests), Commands());
}

TEST_F(TimelinePanel, ADragPansAndSelectsNothing) {
  drag({x_of(150), kFadeRow}, {x_of(50), kFadeRow});
  EXPECT_EQ(selection.id, 0U);
  click({x_of(150.5), kFadeRow});
  EXPECT_EQ(selection.id, 3U);
}

TEST_F(TimelinePanel, TheWheelZoomsAboutTheMouse) {
  turn_wheel({x_of(250.5), kFadeRow}, 20);
  click({x_of(250.5) + 40, kFadeRow});
  EXPECT_EQ(selection.id, 3U);
}

TEST_F(TimelinePanel, AFoldedTreeHidesItsProcsUntilOneIsSelectedElsewhere) {
  click({40, kTreeRow});
  click({x_of(50), kMapRow});
  EXPECT_EQ(selection.id, 0U);
  selection.id = 2;
  click({x_of(50), kMapRow});
  EXPECT_EQ(selection.id, 1U);
}

TEST_F(TimelinePanel, AFilterKeepsWhatFitsAndItsAncestors) {
  timeline.write({280, 0, ProcStarted{.id = 4, .name = "Hud", .tree = 1}});
  click({400, 16});
  ImGui::GetIO().AddInputCharactersUTF8("fad");
  click({x_of(150), kFadeRow});
  EXPECT_EQ(selection.id, 2U);
}

TEST_F(TimelinePanel, DraggingThePlayheadGoesToFramesThatCanBeReached) {
  view.oldest_frame = 40;
  drag({x_of(120.5), kRuler}, {0, kRuler});
  drag({x_of(295), kRuler}, {x_of(299), kRuler});
  EXPECT_EQ(test::labels_of(requests), (Commands{"goto 120", "goto 40", "goto 280"}));
}

TEST_F(TimelinePanel, OneClickGoesToALifetimesStartOrEndOrToAFinding) {
  view.findings = {{{.kind = "orphan", .frame = 30}}, {{.kind = "deadlock", .frame = 90}}};
  selection.id = 2;
  click({195, 16});
  click({258, 16});
  click({x_of(90.5), kRuler});
  EXPECT_EQ(test::labels_of(requests),
            (Commands{"goto start #2 100", "goto end #2 200", "goto finding 2"}));
}

TEST_F(TimelinePanel, ASavedLogIsShownWholeAndMovesNothing) {
  view.frame.reset();
  view.capabilities.runs = false;
  click({(kLeft + kRight) / 2, kFadeRow});
  click({(kLeft + kRight) / 2, kRuler});
  EXPECT_EQ(selection.id, 2U);
  EXPECT_EQ(test::labels_of(requests), Commands());
}

TEST_F(TimelinePanel, WhatItDrawsDoesNotGrowWithTheLifetimes) {
  view.frame.reset();
  for (LifetimeId id = 10; id < 50'000; ++id) {
    timeline.write({280 + id / 2, 0, ProcStarted{.id = id, .name = "%s%n##", .parent = 1}});
    timeline.write({280 + id / 2, 0, ProcEnded{.id = id}});
  }
  move_to({600, 116});
  EXPECT_GT(ImGui::GetDrawData()->TotalVtxCount, 500);
  EXPECT_LT(ImGui::GetDrawData()->TotalVtxCount, 10'000);
}

TEST_F(TimelinePanel, AnyMouseAtAnySizeAsksOnlyForFramesThatExist) {
  std::mt19937 random(7);
  const auto below = [&](float end) { return std::uniform_real_distribution(0.0F, end)(random); };
  for (int round = 0; round < 150; ++round) {
    const ImVec2 size{1 + below(700), 1 + below(200)};
    ImGui::GetIO().DisplaySize = size;
    turn_wheel({below(size.x), below(size.y)}, below(60) - 30);
    drag({below(size.x), below(size.y)}, {below(size.x), below(size.y)});
  }
  ASSERT_FALSE(test::labels_of(requests).empty());
  for (const std::string& command : test::labels_of(requests)) {
    EXPECT_LE(std::stoull(command.substr(command.rfind(' '))), 280U) << command;
  }
}

TEST(Axis, ItFollowsAPlayheadOnlyAtItsEdgesAndNumbersRoundFrames) {
  Axis axis;
  axis.place(0, 600, 0, 5000);
  axis.keep_in_sight(100);
  EXPECT_EQ(axis.from(), 0);
  axis.keep_in_sight(4000);
  EXPECT_NEAR(axis.x_of(4000), 576, 1);
  EXPECT_EQ(axis.tick_step(60), 50U);
  axis.zoom(1e9, 4000);
  EXPECT_LT(axis.to() - axis.from(), 6000);
}

}  // namespace
}  // namespace procscope::ui
