#pragma once

#include <map>
#include <string>
#include <vector>

#include "overlay/desktop/imgui_compat.h"
#include "overlay/panel_context.h"

namespace procscope::ui {

struct Box {
  ImVec2 at, size;
};

/// A pane, which holds one panel or several as tabs; or a split into two layouts.
struct Layout {
  std::vector<PanelId> tabs;

  /// A split's key in the settings.
  std::string name;
  bool side_by_side = false;
  /// The fraction of the split that its first side takes, until the user drags the gap.
  float share = 0;
  std::vector<Layout> sides;
};

struct Pane {
  const std::vector<PanelId>* tabs = nullptr;
  Box box;
};

/// Divides `box` among the panes, and lets the user drag the gaps between them, which changes
/// `shares`. A double click on a gap puts it back.
std::vector<Pane> arrange(const Layout& layout, Box box, std::map<std::string, float>& shares);

}  // namespace procscope::ui
