#include "overlay/shell/panel_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "overlay/panels/panels.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

/// In the order of PanelId.
constexpr std::array<std::string_view, kPanelCount> kTitles = {
    "Procs",       "AP slots",   "Battle", "Game",     "Script",  "Inspector",
    "Timeline",    "Definition", "Events", "Findings", "Profile", "Stats",
    "Breakpoints", "Code",       "Stack",  "Memory",   "Console"};

const Layout* pane_with(const Layout& layout, PanelId panel) {
  for (const Layout& side : layout.sides) {
    if (const Layout* found = pane_with(side, panel)) return found;
  }
  return std::ranges::count(layout.tabs, panel) != 0 ? &layout : nullptr;
}

std::string tab_label(const View& view, PanelId panel) {
  const std::size_t count =
      panel == PanelId::Findings
          ? static_cast<std::size_t>(std::ranges::count_if(
                view.findings, [](const auto& finding) { return !finding.cause; }))
      : panel == PanelId::Breakpoints ? view.breakpoints.size()
                                      : 0;
  return count != 0 ? fmt::format("{} {}", title_of(panel), count) : std::string(title_of(panel));
}

}  // namespace

std::string_view title_of(PanelId panel) { return kTitles[static_cast<std::size_t>(panel)]; }

PanelSet::PanelSet(const View& view, Settings& settings, const Transcript& transcript)
    : jobs_(jobs_for(view)),
      settings_(settings),
      panels_{make_procs_panel(),
              make_ap_slots_panel(),
              make_battle_panel(),
              make_game_panel(settings),
              make_script_panel(),
              make_inspector_panel(),
              make_timeline_panel(),
              make_definition_panel(),
              make_events_panel(),
              make_findings_panel(),
              make_profile_panel(),
              make_stats_panel(),
              make_breakpoints_panel(),
              make_code_panel(),
              make_stack_panel(),
              make_memory_panel(),
              make_console_panel(transcript)} {
  for (const Job* job : jobs_) layouts_.push_back(fitted_to(view, job->layout()));
  layouts_.push_back(jobs_.empty() ? saved_log_layout() : fitted_to(view, narrow_layout()));
  const auto* tab = std::ranges::find(kTitles, settings.tab);
  if (tab != kTitles.end()) raised_.push_back(static_cast<PanelId>(tab - kTitles.begin()));
}

std::vector<const Job*> PanelSet::choices() const {
  return narrow_ || jobs_.size() < 2 ? std::vector<const Job*>() : jobs_;
}

std::size_t PanelSet::chosen() const {
  const auto found = std::ranges::find(jobs_, settings_.layout, &Job::name);
  return found != jobs_.end() ? static_cast<std::size_t>(found - jobs_.begin()) : 0;
}

bool PanelSet::is_chosen(const Job& job) const { return !jobs_.empty() && jobs_[chosen()] == &job; }

void PanelSet::choose(const Job& job) {
  if (!is_chosen(job)) settings_.layout = job.name;
  maximised_.reset();
}

const Layout& PanelSet::layout() const { return narrow_ ? layouts_.back() : layouts_[chosen()]; }

void PanelSet::reveal(PanelId panel) {
  for (std::size_t i = 0; i < jobs_.size() && pane_with(layout(), panel) == nullptr; ++i) {
    if (pane_with(layouts_[i], panel) != nullptr) choose(*jobs_[i]);
  }
  const Layout* pane = pane_with(layout(), panel);
  if (pane == nullptr) return;
  if (pane->tabs.size() > 1) {
    settings_.tab = title_of(panel);
    std::erase(raised_, panel);
    raised_.insert(raised_.begin(), panel);
  }
  if (maximised_ != pane->tabs.front()) maximised_.reset();
  panels_[static_cast<std::size_t>(panel)]->revealed();
}

void PanelSet::toggle_maximised(PanelId panel) {
  const Layout* pane = pane_with(layout(), panel);
  if (pane == nullptr) return;
  if (front_tab(pane->tabs) != panel) reveal(panel);
  const PanelId first = pane->tabs.front();
  maximised_ = maximised_ == first ? std::nullopt : std::optional(first);
}

PanelId PanelSet::front_tab(const std::vector<PanelId>& tabs) const {
  const auto found = std::ranges::find_first_of(raised_, tabs);
  return found != raised_.end() ? *found : tabs.front();
}

void PanelSet::draw(const PanelContext& context, Box box) {
  shown_ = {};
  if (std::exchange(narrow_, is_narrow()) != is_narrow()) maximised_.reset();
  const Layout& shown = maximised_ ? *pane_with(layout(), *maximised_) : layout();
  for (const Pane& pane : arrange(shown, box, settings_.splits)) draw_pane(context, pane);
}

void PanelSet::draw_pane(const PanelContext& context, const Pane& pane) {
  const auto [at, size] = pane.box;
  const ImVec2 corner{at.x + size.x, at.y + size.y};
  const float strip = std::round(em(1.65F));
  const float rounding = ImGui::GetStyle().WindowRounding;
  const PanelId front = front_tab(*pane.tabs);
  const auto index = static_cast<std::size_t>(front);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at, corner, colour::kPanel, rounding);
  const ImU32 strip_colour = context.view.past ? colour::kPastBackdrop : colour::kRaised;
  list.AddRectFilled(at, {corner.x, at.y + strip}, strip_colour, rounding,
                     ImDrawFlags_RoundCornersTop);

  ImGui::PushID(static_cast<int>(pane.tabs->front()));
  draw_tabs(context, *pane.tabs, {at, {size.x, strip}});
  ImGui::PopID();

  ImGui::SetCursorScreenPos({at.x, at.y + strip});
  if (begin_child(kTitles[index].data(), {size.x, std::max(size.y - strip, 1.0F)}, 0, true)) {
    panels_[index]->draw(context);
    shown_[index] = true;
  }
  ImGui::EndChild();
}

void PanelSet::draw_tabs(const PanelContext& context, const std::vector<PanelId>& tabs, Box strip) {
  const float height = strip.size.y;
  const float text_y = std::floor(strip.at.y + (height - em()) / 2);
  const float room = strip.size.x - height;
  const float padding = std::round(em(0.5F));
  float wanted = 0;
  for (const PanelId tab : tabs) wanted += text_width(tab_label(context.view, tab)) + 2 * padding;
  const float squeeze = std::clamp(room / wanted, 0.1F, 1.0F);

  const PanelId front = front_tab(tabs);
  float x = strip.at.x;
  for (const PanelId tab : tabs) {
    const std::string label = tab_label(context.view, tab);
    const float width = std::ceil((text_width(label) + 2 * padding) * squeeze);
    ImGui::SetCursorScreenPos({x, strip.at.y});
    if (ImGui::InvisibleButton(title_of(tab).data(), {width, height})) reveal(tab);
    if (tab == front && tabs.size() > 1) {
      ImGui::GetWindowDrawList()->AddRectFilled({x, strip.at.y + height - em(0.15F)},
                                                {x + width, strip.at.y + height}, colour::kAccent);
    }
    ImU32 ink = tab == front || ImGui::IsItemHovered() ? colour::kText : colour::kDim;
    if (tab == PanelId::Findings && !context.view.findings.empty()) ink = colour::kWarning;
    const float inset = std::floor(std::max(2.0F, (width - text_width(label)) / 2));
    draw_text({x + inset, text_y}, width - inset, label, ink);
    x += width;
  }
  x += padding;
  draw_text({x, text_y}, strip.at.x + room - x, panels_[static_cast<std::size_t>(front)]->caption(),
            colour::kDim);

  ImGui::SetCursorScreenPos({strip.at.x + room, strip.at.y});
  if (ImGui::InvisibleButton("maximise", {height, height})) toggle_maximised(front);
  const std::string_view icon = maximised_ ? "▣" : "□";
  draw_text({std::floor(strip.at.x + room + (height - text_width(icon)) / 2), text_y}, height, icon,
            ImGui::IsItemHovered() || maximised_ ? colour::kText : colour::kDim);
  tooltip(maximised_ ? "Show all the panels again" : "Give this panel the whole window");
}

}  // namespace procscope::ui
