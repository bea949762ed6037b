#include "overlay/widgets/shorten.h"

#include <gtest/gtest.h>

#include "overlay/widgets/widgets.h"
#include "tests/overlay/headless.h"

namespace procscope::ui {
namespace {

/// Measures in a font whose letters are all as wide.
class Shortening : public testing::Test {
 protected:
  Shortening() {
    ImGui::NewFrame();
    push_font(ImGui::GetIO().Fonts->Fonts[static_cast<int>(Font::Mono)]);
  }
  void TearDown() override {
    ImGui::PopFont();
    ImGui::EndFrame();
  }
  static float letters(std::size_t count) { return text_width(std::string(count, 'x')); }

  test::HeadlessPanels window{test::view_of(test::FakeGuest())};
};

TEST_F(Shortening, AnOpcodeOrAPrefixGivesWay) {
  EXPECT_EQ(shortened("REPEAT 0x08013245", letters(17)), "REPEAT 0x08013245");
  EXPECT_EQ(shortened("REPEAT 0x08013245", letters(14)), "RE… 0x08013245");
  EXPECT_EQ(shortened("ProcScr_Unit+0x10", letters(10)), "…Unit+0x10");
  EXPECT_EQ(shortened("ProcScr_Unit #20", letters(9)), "…Unit #20");
  EXPECT_EQ(shortened("START_CHILD_BLOCKING Fade", letters(14)), "START_CH… Fade");
  EXPECT_EQ(shortened("blocked by Fade", letters(8)), "blocked…");
}

TEST_F(Shortening, AtAnyWidthANumberIsWholeOrLeftOut) {
  const std::string words = "Ünit (#1234) is at 0x08013245, from Start+0x1C8";
  for (std::size_t width = 1; width < words.size(); ++width) {
    const std::string text = shortened(words, letters(width));
    EXPECT_LE(text_width(text), letters(width)) << text;
    for (const auto& [start, whole] :
         {std::pair("#", "#1234"), {" 0", " 0x08013245"}, {"+", "+0x1C8"}}) {
      EXPECT_EQ(text.find(start), text.find(whole)) << text;
    }
  }
}

TEST_F(Shortening, ALongLineWrapsAtSpacesButKeepsAFrameWithItsNumber) {
  using Lines = std::vector<std::string_view>;
  EXPECT_EQ(wrapped("locked it in frame 310 today", letters(19)),
            (Lines{"locked it in", "frame 310 today"}));
  EXPECT_EQ(wrapped("ééééé", letters(2)), (Lines{"éé", "éé", "é"}));
}

}  // namespace
}  // namespace procscope::ui
