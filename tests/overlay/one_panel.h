#pragma once

#include <memory>

#include "overlay/panel.h"
#include "overlay/widgets/theme.h"
#include "trace/timeline.h"

namespace procscope::test {

inline std::vector<std::string> labels_of(const ui::Requests& requests) {
  std::vector<std::string> labels;
  labels.reserve(requests.calls.size());
  for (const Request& request : requests.calls) labels.push_back(request.label);
  return labels;
}

/// One panel that fills an ImGui context with no display, and a mouse.
class OnePanel {
 public:
  OnePanel(std::unique_ptr<ui::Panel> panel, ImVec2 size) : panel_(std::move(panel)) {
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().DisplaySize = size;
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ui::apply_theme(1);
    ImGui::GetIO().Fonts->Build();
    view.profile = std::make_shared<Profile>();
    view.symbols = std::make_shared<SymbolTable>();
  }

  /// Builds one frame's draw lists. `requests` add up.
  void draw() {
    ImGui::NewFrame();
    ImGui::SetNextWindowPos({0, 0});
    ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
    ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration);
    panel_->draw({view, view.guest(), timeline, selection, requests, ImGui::GetTime()});
    ImGui::End();
    ImGui::Render();
  }

  void move_to(ImVec2 at) {
    ImGui::GetIO().MousePos = at;
    draw();
    draw();
  }
  void hold(bool down) {
    ImGui::GetIO().MouseDown[ImGuiMouseButton_Left] = down;
    draw();
  }
  void drag(ImVec2 from, ImVec2 to) {
    move_to(from);
    hold(true);
    move_to(to);
    hold(false);
  }
  void click(ImVec2 at) { drag(at, at); }
  void turn_wheel(ImVec2 at, float notches) {
    move_to(at);
    ImGui::GetIO().MouseWheel = notches;
    draw();
  }

  View view;
  Timeline timeline;
  ui::Selection selection;
  ui::Requests requests;

 private:
  std::unique_ptr<ImGuiContext, void (*)(ImGuiContext*)> context_{ImGui::CreateContext(),
                                                                  ImGui::DestroyContext};
  std::unique_ptr<ui::Panel> panel_;
};

}  // namespace procscope::test
