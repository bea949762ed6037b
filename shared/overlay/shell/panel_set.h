#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "overlay/panel.h"
#include "overlay/settings/settings.h"
#include "overlay/shell/layout.h"
#include "overlay/transcript.h"

namespace procscope::ui {

std::string_view title_of(PanelId panel);

/// The panels of one target, in their panes.
class PanelSet {
 public:
  /// Both references must outlive it.
  PanelSet(Layout layout, Settings& settings, const Transcript& transcript);

  /// Fills `box` of the current ImGui window.
  void draw(const PanelContext& context, Box box);

  /// Brings a panel into sight, if the layout has it.
  void reveal(PanelId panel);
  /// Whether it was drawn in the last frame.
  bool shows(PanelId panel) const { return shown_[static_cast<std::size_t>(panel)]; }
  /// Gives the whole window to a panel's pane, or gives it back.
  void toggle_maximised(PanelId panel);
  bool is_maximised(PanelId panel) const { return maximised_ == panel; }

 private:
  PanelId front_tab(const std::vector<PanelId>& tabs) const;
  void draw_pane(const PanelContext& context, const Pane& pane);
  void draw_tabs(const PanelContext& context, const std::vector<PanelId>& tabs, Box strip);

  Layout layout_;
  Settings& settings_;
  std::array<std::unique_ptr<Panel>, kPanelCount> panels_;
  std::array<bool, kPanelCount> shown_{};
  /// The first tab of its pane.
  std::optional<PanelId> maximised_;
};

}  // namespace procscope::ui
