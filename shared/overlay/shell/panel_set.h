#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string_view>

#include "overlay/panel.h"
#include "overlay/settings/settings.h"
#include "overlay/shell/jobs.h"
#include "overlay/transcript.h"

namespace procscope::ui {

std::string_view title_of(PanelId panel);

/// The panels of one target, in their panes.
class PanelSet {
 public:
  /// `view` says which panels there are. The other references must outlive it.
  PanelSet(const View& view, Settings& settings, const Transcript& transcript);

  /// Fills `box` of the current ImGui window.
  void draw(const PanelContext& context, Box box);

  /// The jobs to choose from; none while the window is too narrow for their layouts.
  std::vector<const Job*> choices() const;
  bool is_chosen(const Job& job) const;
  void choose(const Job& job);

  /// Makes a panel visible. If the current job's layout lacks it, changes to another job's.
  void reveal(PanelId panel);
  /// Whether it was drawn in the last frame.
  bool shows(PanelId panel) const { return shown_[static_cast<std::size_t>(panel)]; }
  /// Gives the whole window to a panel's pane, or restores the layout.
  void toggle_maximised(PanelId panel);
  bool is_maximised(PanelId panel) const { return maximised_ == panel; }

 private:
  /// The index of the chosen job.
  std::size_t chosen() const;
  const Layout& layout() const;
  PanelId front_tab(const std::vector<PanelId>& tabs) const;
  void draw_pane(const PanelContext& context, const Pane& pane);
  void draw_tabs(const PanelContext& context, const std::vector<PanelId>& tabs, Box strip);

  std::vector<const Job*> jobs_;
  /// One for each of `jobs_`, and then the one for a narrow window or a saved log.
  std::vector<Layout> layouts_;
  bool narrow_ = false;
  /// The tabs that were asked for, newest first.
  std::vector<PanelId> raised_;
  Settings& settings_;
  std::array<std::unique_ptr<Panel>, kPanelCount> panels_;
  std::array<bool, kPanelCount> shown_{};
  /// The first tab of the maximised pane.
  std::optional<PanelId> maximised_;
};

}  // namespace procscope::ui
