#include <gtest/gtest.h>

#include "overlay/panels/panels.h"
#include "tests/overlay/one_panel.h"

namespace procscope::ui {
namespace {

TEST(StatsPanel, AHeadingSortsItAndAScriptsRowLeadsToItsLives) {
  test::OnePanel panel(make_stats_panel(), {900, 300});
  // Zap has the most lives, and Aura is the first in the alphabet.
  for (const LifetimeId id : {1U, 2U, 3U}) {
    const bool aura = id == 1;
    panel.timeline.write({.frame = id * 10,
                          .what = ProcStarted{.id = id,
                                              .script = Address(aura ? 0x08000100 : 0x08000200),
                                              .name = aura ? "Aura" : "Zap"}});
    panel.timeline.write({.frame = id * 10 + 5, .what = ProcEnded{.id = id}});
  }
  panel.timeline.close();
  panel.draw();
  const float top = ImGui::GetStyle().WindowPadding.y;
  const float line = em() + 2 * ImGui::GetStyle().CellPadding.y;
  const auto click_line = [&](float number) { panel.click({30, top + line * (number + 0.5F)}); };
  // The list of lives has a link above its headings, which leads back.
  const auto newest_life_of_first_script = [&] {
    click_line(1);
    click_line(2);
    click_line(0);
    return panel.selection.id;
  };

  EXPECT_EQ(newest_life_of_first_script(), 3U);
  click_line(0);
  EXPECT_EQ(newest_life_of_first_script(), 1U);
}

}  // namespace
}  // namespace procscope::ui
