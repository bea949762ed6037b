#include <gtest/gtest.h>

#include <random>

#include "guest/text.h"
#include "overlay/panels/panels.h"
#include "tests/decode/sample_aps.h"
#include "tests/overlay/one_panel.h"
#include "tests/support/files.h"

namespace procscope::ui {
namespace {

class ApPanels : public testing::Test {
 protected:
  ApPanels() {
    game.name(definition, "Ap_Bat");
    const Address slot = test::use_ap_slot(game, 1, definition, 36, 36, 12);
    game.put(owner + 0x30, slot.value());
  }

  void show(test::OnePanel& panel) const {
    panel.view.memory = game.memory;
    panel.view.profile = std::make_shared<Profile>(game.profile);
    panel.view.symbols = std::make_shared<SymbolTable>(game.symbols);
    panel.view.snapshot = decode_snapshot(panel.view.guest());
  }

  test::FakeGuest game;
  const Address definition = game.halfwords(test::kTablesTogether);
  const Address owner = game.start(game.words({0, 0}), Address(3));
};

TEST_F(ApPanels, AClickOnASlotSelectsItWithItsOwnerAndDefinition) {
  for (const ImVec2 at : {ImVec2(38, 14), ImVec2(45, 70)}) {
    test::OnePanel panel(make_ap_slots_panel(), {420, 270});
    show(panel);
    panel.click(at);
    EXPECT_EQ(panel.selection.ap, 1U);
    EXPECT_EQ(panel.selection.proc, owner);
    EXPECT_EQ(panel.selection.definition, definition);
  }
}

TEST_F(ApPanels, TheBrowserExportsIndexedFramesUnderTheDefinitionsName) {
  test::OnePanel panel(make_definition_panel(), {490, 260});
  show(panel);
  panel.click({290, 16});
  ASSERT_TRUE(panel.requests.file);
  EXPECT_EQ(panel.requests.file->save_as, "Ap_Bat.png");

  const test::TempDir folder;
  panel.requests.file->chosen(folder / "sheet.png");
  const std::string png = test::read_text(folder / "sheet.png");
  const Memory header(std::endian::big, {Region{Address(), as_bytes(png), nullptr}});
  EXPECT_EQ(png.substr(1, 3), "PNG");
  EXPECT_EQ(header.u32(Address(16)), 2U * 16);
  EXPECT_EQ(header.u32(Address(20)), 16U);
  EXPECT_EQ(header.u8(Address(24)), 4) << "bits a pixel";
  EXPECT_EQ(header.u8(Address(25)), 3) << "indexed colour";
}

TEST_F(ApPanels, TheBrowserAsksToBeDrawnAgainOnlyWhileItPlays) {
  test::OnePanel panel(make_definition_panel(), {490, 260});
  show(panel);
  panel.move_to({70, 178});
  EXPECT_FALSE(panel.requests.animating);
  panel.click({70, 178});
  EXPECT_TRUE(panel.requests.animating);
  panel.click({70, 178});
  panel.requests = {};
  panel.draw();
  EXPECT_FALSE(panel.requests.animating);
}

TEST_F(ApPanels, BothDrawWhateverBecomesOfTheDefinitionAndTheSlot) {
  std::mt19937 random(11);
  const auto below = [&](std::uint32_t end) { return static_cast<std::uint32_t>(random() % end); };
  for (const auto make : {make_ap_slots_panel, make_definition_panel}) {
    test::OnePanel panel(make(), {490, 260});
    for (std::uint32_t round = 0; round < 100; ++round) {
      for (std::uint32_t i = 0; i < test::kTablesTogether.size(); ++i) {
        game.put(definition + 2 * i,
                 below(12) != 0 ? test::kTablesTogether[i] : below(1U << below(17)), 2);
      }
      test::use_ap_slot(game, below(3), definition, below(60), below(60), below(60));
      show(panel);
      panel.click({static_cast<float>(below(490)), static_cast<float>(30 + below(230))});
      ASSERT_GT(ImGui::GetDrawData()->TotalVtxCount, 100);
    }
  }
}

}  // namespace
}  // namespace procscope::ui
