#include "overlay/shell/layout.h"

#include <algorithm>
#include <cmath>

#include "overlay/widgets/theme.h"

namespace procscope::ui {
namespace {

void drag_gap(const Layout& split, Box gap, float offset, float length,
              std::map<std::string, float>& shares) {
  ImGui::SetCursorScreenPos(gap.at);
  ImGui::InvisibleButton(split.name.c_str(), gap.size);
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;

  ImGui::SetMouseCursor(split.side_by_side ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                            colour::faded(colour::kAccent, 0.6F));
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    shares.erase(split.name);
  } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
    const ImVec2 mouse = ImGui::GetMousePos();
    shares[split.name] =
        std::clamp(((split.side_by_side ? mouse.x : mouse.y) - offset) / length, 0.0F, 1.0F);
  }
}

void divide(const Layout& layout, Box box, std::map<std::string, float>& shares,
            std::vector<Pane>& panes) {
  if (layout.sides.empty()) {
    panes.push_back({&layout.tabs, box});
    return;
  }
  float ImVec2::*const axis = layout.side_by_side ? &ImVec2::x : &ImVec2::y;
  const float gap_width = std::round(em(0.3F));
  const float length = std::max(box.size.*axis - gap_width, 2.0F);
  const float least = std::min(em(7), length / 2);
  const auto dragged = shares.find(layout.name);
  const float share = dragged != shares.end() ? dragged->second : layout.share;

  Box first = box;
  first.size.*axis = std::round(std::clamp(length * share, least, length - least));
  Box gap = box;
  gap.at.*axis += first.size.*axis;
  gap.size.*axis = gap_width;
  Box second = box;
  second.at.*axis = gap.at.*axis + gap_width;
  second.size.*axis = length - first.size.*axis;

  drag_gap(layout, gap, box.at.*axis + gap_width / 2, length, shares);
  divide(layout.sides[0], first, shares, panes);
  divide(layout.sides[1], second, shares, panes);
}

}  // namespace

std::vector<Pane> arrange(const Layout& layout, Box box, std::map<std::string, float>& shares) {
  std::vector<Pane> panes;
  divide(layout, box, shares, panes);
  return panes;
}

}  // namespace procscope::ui
