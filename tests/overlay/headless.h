#pragma once

#include <memory>

#include "overlay/shell/panel_set.h"
#include "overlay/widgets/theme.h"
#include "tests/support/fake_guest.h"
#include "trace/timeline.h"

namespace procscope::test {

/// A paused game with this memory.
inline View view_of(const FakeGuest& fake) {
  View view{.memory = fake.memory,
            .profile = std::make_shared<Profile>(fake.profile),
            .symbols = std::make_shared<SymbolTable>(fake.symbols),
            .frame = 0,
            .stop = Stop{}};
  view.snapshot = decode_snapshot(view.guest());
  return view;
}

/// The window's panels in an ImGui context with no display.
class HeadlessPanels {
 public:
  explicit HeadlessPanels(const View& view, ImVec2 size = {1920, 1080})
      : panels(view, settings, transcript) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = size;
    ui::apply_theme(1);
    io.Fonts->Build();
  }

  /// Builds one frame's draw lists.
  void draw(const View& view) {
    now_ += 1.0 / 60;
    requests = {};
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("panels", nullptr, ImGuiWindowFlags_NoDecoration);
    if (capture_text) ImGui::LogToClipboard();
    panels.draw({view, view.guest(), timeline, selection, requests, now_},
                {ImGui::GetCursorScreenPos(), ImGui::GetContentRegionAvail()});
    ImGui::End();
    ImGui::Render();
  }

 private:
  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_{ImGui::CreateContext(),
                                                                  ImGui::DestroyContext};
  double now_ = 0;

 public:
  /// Puts the text of each frame on ImGui's own clipboard.
  bool capture_text = false;
  ui::Settings settings;
  ui::Transcript transcript;
  Timeline timeline;
  ui::Selection selection;
  ui::Requests requests;
  ui::PanelSet panels;
};

}  // namespace procscope::test
