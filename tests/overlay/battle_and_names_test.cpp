#include <gtest/gtest.h>
#include <imgui_internal.h>

#include "tests/overlay/demo_app.h"

namespace procscope::ui {
namespace {

TEST(BattlePanel, ItShowsTheFightersAndWhyTheyAreFrozen) {
  test::DemoApp window("battle-no-c04", 5);
  window.app.context().reveal(PanelId::Battle);
  window.settle();
  EXPECT_TRUE(window.shows("No battle animation"));
  window.ask(request::resume(400));
  ASSERT_TRUE(window.await([&] { return window.view().stop && window.view().frame > 400U; }));
  EXPECT_TRUE(window.shows("frozen"));
  EXPECT_TRUE(window.shows("0x01 (fighter)"));
}

TEST(Naming, ARightClickOnAProcNamesItsScript) {
  test::DemoApp window("demo", 30);
  const Address script = window.view().snapshot.procs.at(0).script;
  window.click({45, 152}, ImGuiMouseButton_Right);
  ASSERT_TRUE(window.shows("Name its script"));

  // The field is at the end of the menu's last line.
  const ImGuiWindow& menu = *ImGui::GetCurrentContext()->OpenPopupStack.back().Window;
  window.click({menu.Pos.x + menu.Size.x / 2 + 30, menu.Pos.y + menu.Size.y - 18});
  ImGui::GetIO().AddInputCharactersUTF8("Mine");
  window.draw();
#if IMGUI_VERSION_NUM >= 18700
  ImGui::GetIO().AddKeyEvent(ImGuiKey_Enter, true);
#else
  ImGui::GetIO().KeyMap[ImGuiKey_Enter] = 1;
  ImGui::GetIO().KeysDown[1] = true;
#endif
  EXPECT_TRUE(window.await([&] { return window.view().symbols->describe(script) == "Mine"; }));
}

}  // namespace
}  // namespace procscope::ui
