#include <gtest/gtest.h>
#include <imgui_internal.h>

#include <algorithm>

#include "tests/overlay/demo_app.h"

namespace procscope::ui {
namespace {

/// The first window that is on the screen and has this in its name.
const ImGuiWindow& window_named(std::string_view name) {
  for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
    if (window->Active && std::string_view(window->Name).find(name) != std::string_view::npos) {
      return *window;
    }
  }
  throw std::runtime_error("no such window");
}

TEST(NativePanels, ACrashPausesOnItsCodeAndOneRequestGoesToJustBeforeIt) {
  test::DemoApp window("null-call", 100);
  window.ask(request::resume(200));
  ASSERT_TRUE(window.await([&] { return window.view().stop && window.shows("jumps through"); }));
  EXPECT_LT(window.view().frame, 200U);
  EXPECT_TRUE(window.await([&] { return window.shows("bl 0x08"); }));

  EXPECT_TRUE(window.shows("This is after the crash"));

  window.ask(request::go_to_finding(1));
  EXPECT_TRUE(window.await([&] { return window.shows("#0  Scene_Run"); }));
  EXPECT_TRUE(window.shows("#1  ProcCmd_Call"));
}

TEST(NativePanels, APauseInTheBiosShowsTheGamesOwnCaller) {
  test::DemoApp window("demo", 30);
  window.press("Ctrl+5");
  EXPECT_TRUE(window.await([&] { return window.shows(" Bios_WaitForVBlank\n●"); }))
      << window.draw();
}

TEST(NativePanels, TheInspectorBlamesNoProcWhileTheGameHangs) {
  test::DemoApp window("code-loop", 200);
  window.app.send(request::resume(300));
  ASSERT_TRUE(window.await([&] { return window.shows("Pause the game to see where"); }));
  EXPECT_FALSE(window.shows("holds up"));
}

TEST(NativePanels, ARightClickOnAByteNamesWhoWroteIt) {
  test::DemoApp window("null-call", 30);
  // The first byte of a row, so that it is the first that is shown: a live proc's script.
  const auto& procs = window.view().snapshot.procs;
  const auto proc =
      std::ranges::find_if(procs, [](const Proc& each) { return each.address.value() % 16 == 0; });
  ASSERT_NE(proc, procs.end());
  window.app.context().show_address(proc->address);
  window.settle();

  const ImVec2 corner = window_named("/bytes").Pos;
  window.click({corner.x + 80, corner.y + 8}, ImGuiMouseButton_Right);
  EXPECT_TRUE(window.await([&] { return window.shows("wrote it in"); })) << window.draw();
  EXPECT_TRUE(window.shows("Proc_Start")) << window.draw();
  EXPECT_FALSE(window.shows("Copy"));
}

}  // namespace
}  // namespace procscope::ui
