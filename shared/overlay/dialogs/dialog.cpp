#include "overlay/dialogs/dialog.h"

#include <algorithm>
#include <cmath>

#include "overlay/widgets/widgets.h"

namespace procscope::ui {

bool begin_dialog(const char* id, std::string_view title, ImVec2 size) {
  if (!ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowSize(
      {std::min(em(size.x), display.x - em(1)), std::min(em(size.y), display.y - em(1))});
  ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {std::round(em(1)), std::round(em(0.8F))});
  const bool open =
      ImGui::BeginPopupModal(id, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (open) {
    const UseFont bold(Font::Bold);
    clipped_text(title);
    ImGui::Spacing();
  }
  return open;
}

void end_dialog(bool closing) {
  if (closing) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

float above_buttons(int rows) {
  return -ImGui::GetFrameHeightWithSpacing() * static_cast<float>(rows);
}

}  // namespace procscope::ui
