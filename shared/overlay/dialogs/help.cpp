#include "overlay/dialogs/help.h"

#include "overlay/dialogs/dialog.h"
#include "overlay/moves.h"
#include "overlay/settings/shortcuts.h"
#include "overlay/shell/actions.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

constexpr std::pair<std::string_view, std::string_view> kTips[] = {
    {"See a sprite's AP", "Click the sprite on the game. Its slot and its owner are selected."},
    {"Step a proc", "Click it in Procs, then Next. Click left of a script's line to stop there."},
    {"Log lifetimes", "Press Log, and name a file. Open a .jsonl log later for its timeline."},
    {"Find a softlock", "Select the stuck proc: the Inspector says what it waits for."},
    {"Catch a writer", "Click a field's name in the Inspector to stop when it changes."},
    {"Copy", "Right-click any row or value."},
    {"Go back", "Drag the history bar or the timeline's playhead. Purple means the past."},
};

void entry(std::string_view key, float key_width, std::string_view meaning) {
  const float x = ImGui::GetCursorPosX();
  text(key, colour::kCurrent);
  ImGui::SameLine();
  ImGui::SetCursorPosX(x + em(key_width));
  wrapped_text(meaning);
}

void draw_keys(const View* view, const Bindings& bindings) {
  if (!ImGui::BeginTable("keys", 3, ImGuiTableFlags_SizingStretchProp)) return;
  ImGui::TableSetupColumn("debugger", 0, 2.6F);
  ImGui::TableSetupColumn("window", 0, 1.4F);
  ImGui::TableSetupColumn("game", 0, 1);

  ImGui::TableNextColumn();
  heading("Debugger");
  for (const MoveButton& move : move_buttons()) entry(shortcut(view, move.key), 7, move.help);
  for (const Action& action : actions()) {
    if (action.menu == "Debug") entry(shortcut(view, action.key), 7, action.label);
  }

  ImGui::TableNextColumn();
  heading("Window");
  for (const Action& action : actions()) {
    const std::string_view key = shortcut(view, action.key);
    if (action.menu != "Debug" && !key.empty()) entry(key, 3.8F, action.label);
  }
  for (const Job& job : jobs()) entry(job.key, 3.8F, std::string(job.name) + " layout");
  entry(shortcut(view, "Escape"), 3.8F, "Close a dialog or menu");

  ImGui::TableNextColumn();
  heading("Game");
  if (view != nullptr && view->capabilities.runs && !view->playable) {
    wrapped_text("Play in the emulator's own window.");
  } else {
    for (std::size_t i = 0; i < bindings.size(); ++i) {
      entry(key_name(bindings[i].key), 5.2F, binding_name(i));
    }
  }
  ImGui::EndTable();
}

}  // namespace

bool draw_help(const View* view, const Bindings& bindings, bool escape) {
  if (!begin_dialog("help", "Keys and tips", {64, 41})) return true;
  if (begin_child("text", {0, above_buttons()})) {
    draw_keys(view, bindings);
    heading("To…");
    for (const auto& [aim, way] : kTips) entry(aim, 9, way);
  }
  ImGui::EndChild();
  const bool closing = ImGui::Button("Close", {em(5), 0}) || escape;
  end_dialog(closing);
  return !closing;
}

}  // namespace procscope::ui
