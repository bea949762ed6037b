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

void draw_recent_items(Shell& shell) {
  const std::vector<std::string>& recent = shell.frontend.settings.recent;
  if (!ImGui::BeginMenu("Open recent", !recent.empty())) return;
  for (std::size_t i = 0; i < recent.size(); ++i) {
    if (row(static_cast<int>(i), false)) shell.frontend.open(recent[i]);
    text(printable(recent[i]));
  }
  ImGui::EndMenu();
}

void draw_state_slots(Shell& shell) {
  Frontend& frontend = shell.frontend;
  const bool enabled = frontend.document() != nullptr && !state_file(frontend, 1).empty();
  if (!ImGui::BeginMenu("State slot", enabled)) return;
  for (int slot = 1; slot <= kStateSlots; ++slot) {
    std::error_code error;
    const bool used = std::filesystem::exists(state_file(frontend, slot), error);
    if (ImGui::MenuItem(fmt::format("Slot {}", slot).c_str(), used ? "" : "empty",
                        slot == frontend.state_slot)) {
      frontend.state_slot = slot;
    }
  }
  ImGui::EndMenu();
}

void draw_move_items(Shell& shell) {
  const bool open = shell.frontend.document() != nullptr;
  const bool enabled = open && can_move(shell.frontend.document()->client->view());
  for (const Command& command : commands()) {
    if (command.button.empty()) continue;
    const std::string label(is_run_or_pause(command) ? "Run or pause" : command.button);
    const std::string key(shortcut(shell.view(), command.key));
    if (ImGui::MenuItem(label.c_str(), key.c_str(), false, enabled)) {
      press(shell.frontend.context(shell.now), command);
    }
    tooltip(button_help(command));
  }
  ImGui::Separator();
}

void draw_menu(Shell& shell, std::string_view menu) {
  if (menu == "Debug") draw_move_items(shell);
  for (const Action& action : actions()) {
    if (action.menu != menu) continue;
    const std::string key(shortcut(shell.view(), action.key));
    if (ImGui::MenuItem(std::string(action.label).c_str(), key.c_str(),
                        action.checked != nullptr && action.checked(shell),
                        action.enabled(shell))) {
      action.run(shell);
    }
    if (action.run == browse_for_target) draw_recent_items(shell);
  }
  Settings& settings = shell.frontend.settings;
  if (menu == "Game") {
    percent_slider("Volume", settings.volume, 0);
    draw_state_slots(shell);
  } else if (menu == "View" && settings.floating) {
    percent_slider("Opacity while floating", settings.opacity, Settings::kLeastOpacity);
  }
}

}  // namespace

void draw_menu_bar(Shell& shell) {
  if (!ImGui::BeginMenuBar()) return;
  std::string_view menu;
  for (const Action& action : actions()) {
    if (std::exchange(menu, action.menu) == action.menu) continue;
    if (!ImGui::BeginMenu(std::string(menu).c_str())) continue;
    draw_menu(shell, menu);
    ImGui::EndMenu();
  }
  if (const Frontend::Document* document = shell.frontend.document()) {
    const std::string description = printable(document->client->view().description);
    const float spare = ImGui::GetContentRegionAvail().x - text_width(description) - em(0.3F);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, std::floor(spare)));
    clipped_text(description, colour::kDim);
  }
  ImGui::EndMenuBar();
}

}  // namespace procscope::ui
