#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/settings/shortcuts.h"
#include "overlay/shell/bars.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

constexpr int kStateSlots = 9;

void percent_slider(const char* label, float& share, float least) {
  float percent = share * 100;
  ImGui::SetNextItemWidth(em(8));
  if (ImGui::SliderFloat(label, &percent, least * 100, 100, "%.0f%%", ImGuiSliderFlags_NoInput)) {
    share = percent / 100;
  }
}

void draw_recent_items(App& app) {
  const std::vector<std::string>& recent = app.settings.recent;
  if (!ImGui::BeginMenu("Open recent", !recent.empty())) return;
  for (std::size_t i = 0; i < recent.size(); ++i) {
    if (row(static_cast<int>(i), false)) app.ask_to_open(recent[i]);
    text(printable(recent[i]));
  }
  ImGui::EndMenu();
}

void draw_state_slots(App& app) {
  const bool enabled = app.document() != nullptr && !state_file(app, 1).empty();
  if (!ImGui::BeginMenu("State slot", enabled)) return;
  for (int slot = 1; slot <= kStateSlots; ++slot) {
    std::error_code error;
    const bool used = std::filesystem::exists(state_file(app, slot), error);
    if (ImGui::MenuItem(fmt::format("Slot {}", slot).c_str(), used ? "" : "empty",
                        slot == app.state_slot)) {
      app.state_slot = slot;
    }
  }
  ImGui::EndMenu();
}

void draw_move_items(App& app) {
  const bool open = app.document() != nullptr;
  const bool enabled = open && can_move(app.document()->connection->view());
  for (const MoveButton& move : move_buttons()) {
    const std::string label(is_run_or_pause(move) ? "Run or pause" : move.label);
    const std::string key(shortcut(app.view(), move.key));
    if (ImGui::MenuItem(label.c_str(), key.c_str(), false, enabled))
      app.send(move.request(app.context()));
    tooltip(move.help);
  }
  ImGui::Separator();
}

void draw_job_buttons(PanelSet& panels) {
  ImGui::Dummy({em(1), 0});
  for (const Job* job : panels.choices()) {
    if (page_button(std::string(job->name).c_str(), panels.is_chosen(*job))) panels.choose(*job);
    tooltip(fmt::format("Arrange the panels for this  ({})", job->key));
  }
}

void draw_menu(App& app, std::string_view menu) {
  if (menu == "Debug") draw_move_items(app);
  for (const Action& action : actions()) {
    if (action.menu != menu) continue;
    const std::string key(shortcut(app.view(), action.key));
    if (ImGui::MenuItem(std::string(action.label).c_str(), key.c_str(),
                        action.checked != nullptr && action.checked(app), action.enabled(app))) {
      action.run(app);
    }
    if (action.run == browse_for_target) draw_recent_items(app);
  }
  Settings& settings = app.settings;
  if (menu == "Game") {
    percent_slider("Volume", settings.volume, 0);
    draw_state_slots(app);
  } else if (menu == "View" && settings.floating) {
    percent_slider("Opacity while floating", settings.opacity, Settings::kLeastOpacity);
  }
}

}  // namespace

void draw_menu_bar(App& app) {
  if (!ImGui::BeginMenuBar()) return;
  std::string_view menu;
  for (const Action& action : actions()) {
    if (std::exchange(menu, action.menu) == action.menu) continue;
    if (!ImGui::BeginMenu(std::string(menu).c_str())) continue;
    draw_menu(app, menu);
    ImGui::EndMenu();
  }
  if (const App::Document* document = app.document()) {
    draw_job_buttons(*document->panels);
    const std::string description = printable(document->connection->view().description);
    const float spare = ImGui::GetContentRegionAvail().x - text_width(description) - em(0.3F);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, std::floor(spare)));
    clipped_text(description, colour::kDim);
  }
  ImGui::EndMenuBar();
}

}  // namespace procscope::ui
