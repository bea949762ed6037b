#include "overlay/dialogs/controls_dialog.h"

#include <algorithm>
#include <bit>

#include "overlay/dialogs/dialog.h"
#include "overlay/moves.h"
#include "overlay/shell/actions.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

bool is_free(int key) {
  const std::string name = key_name(key);
  return !name.empty() && std::ranges::count(actions(), name, &Action::key) == 0 &&
         std::ranges::count(move_buttons(), name, &MoveButton::key) == 0;
}

}  // namespace

void ControlsDialog::listen(Bindings& bindings, const UserInput& input) {
  int code = kUnbound;
  if (awaited_->code == &Binding::pad_button) {
    if (input.pad != 0) code = std::countr_zero(input.pad);
  } else if (!input.presses.empty() && is_free(input.presses.front().chord.key)) {
    code = input.presses.front().chord.key;
  }
  if (code == kUnbound) return;

  // If another button has this key, the two swap keys, so that no button is left without a key.
  int& bound = bindings[awaited_->index].*awaited_->code;
  for (Binding& other : bindings) {
    if (other.*awaited_->code == code) other.*awaited_->code = bound;
  }
  bound = code;
  awaited_.reset();
}

void ControlsDialog::draw_cell(Cell cell, const std::string& name) {
  ImGui::TableNextColumn();
  ImGui::PushID(ImGui::TableGetColumnIndex());
  if (ImGui::Button(awaited_ == cell ? "press one…" : name.c_str(), {-1, 0})) awaited_ = cell;
  ImGui::PopID();
}

bool ControlsDialog::draw(Bindings& bindings, const UserInput& input, bool escape) {
  if (!begin_dialog("controls", "Controls", {27, 27})) return true;
  bool closing = escape && !awaited_;
  if (escape) awaited_.reset();
  if (awaited_) listen(bindings, input);

  if (ImGui::BeginTable("bindings", 3, ImGuiTableFlags_ScrollY, {0, above_buttons()})) {
    for (const char* title : {"Button", "Key", "Gamepad"}) ImGui::TableSetupColumn(title);
    ImGui::TableHeadersRow();
    for (std::size_t i = 0; i < bindings.size(); ++i) {
      ImGui::PushID(static_cast<int>(i));
      ImGui::TableNextColumn();
      ImGui::AlignTextToFramePadding();
      text(binding_name(i));
      draw_cell({i, &Binding::key}, key_name(bindings[i].key));
      draw_cell({i, &Binding::pad_button}, pad_button_name(bindings[i].pad_button));
      ImGui::PopID();
    }
    ImGui::EndTable();
  }
  closing |= ImGui::Button("Close", {em(5), 0});
  ImGui::SameLine();
  if (ImGui::Button("Use mGBA's keys")) bindings = default_bindings();
  end_dialog(closing);
  if (closing) awaited_.reset();
  return !closing;
}

}  // namespace procscope::ui
