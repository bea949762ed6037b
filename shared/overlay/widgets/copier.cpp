#include "overlay/widgets/copier.h"

#include <cmath>

#include "guest/text.h"
#include "overlay/widgets/name_field.h"
#include "overlay/widgets/shorten.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

Copier* current_copier() { return static_cast<Copier*>(ImGui::GetIO().UserData); }

bool mouse_is_level_with(float top, float bottom) {
  const float slack = ImGui::GetStyle().CellPadding.y;
  return ImGui::GetMousePos().y >= top - slack && ImGui::GetMousePos().y < bottom + slack;
}

bool mouse_is_level_with_item() {
  return ImGui::GetMousePos().y >= ImGui::GetItemRectMin().y &&
         ImGui::GetMousePos().y <= ImGui::GetItemRectMax().y;
}

void copy_item(int id, std::string_view label, std::string_view words) {
  if (words.empty()) return;
  if (row(id, false)) ImGui::SetClipboardText(std::string(words).c_str());
  text(label);
}

}  // namespace

void Copier::begin_frame() {
  ImGui::GetIO().UserData = this;
  clicked_ = ImGui::IsMouseClicked(ImGuiMouseButton_Right);
  if (clicked_) found_ = {};
}

void Copier::end_frame(const PanelContext* context) {
  const bool other_menu = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if (clicked_ && !other_menu && !found_.row.empty()) ImGui::OpenPopup("copy");
  clicked_ = false;
  if (ImGui::BeginPopup("copy")) {
    draw_items();
    const std::optional<Address> address = parse_address(found_.address);
    if (context != nullptr && address) name_field(*context, "Name it", *address);
    ImGui::EndPopup();
  }
  ImGui::GetIO().UserData = nullptr;
}

void Copier::cancel() {
  if (Copier* copier = current_copier()) copier->clicked_ = false;
}

Copier::Found* Copier::gathering() {
  Copier* copier = current_copier();
  const bool wanted = copier != nullptr && copier->clicked_ &&
                      ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem |
                                             ImGuiHoveredFlags_AllowWhenBlockedByPopup);
  return wanted ? &copier->found_ : nullptr;
}

void Copier::note_text(std::string_view words, ImVec2 first, ImVec2 last) {
  Found* found = gathering();
  if (found == nullptr || words.empty()) return;
  const bool level = mouse_is_level_with(first.y, last.y);
  if (found->band ? last.y <= found->band->x || first.y >= found->band->y : !level) return;
  if (!found->row.empty() && std::abs(first.x - found->end_x) > 1) found->row += '\t';
  found->row += words;
  found->end_x = last.x;
  const float x = ImGui::GetMousePos().x;
  if (level && x >= first.x && x < last.x) found->value = trim(words);
}

void Copier::note_row() {
  Found* found = gathering();
  if (found == nullptr || !mouse_is_level_with_item()) return;
  *found = {.band = ImVec2(ImGui::GetItemRectMin().y, ImGui::GetItemRectMax().y)};
}

void Copier::note_address(std::string address) {
  Found* found = gathering();
  if (found != nullptr &&
      ImGui::IsMouseHoveringRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax())) {
    found->address = std::move(address);
  }
}

void Copier::note_paragraph(std::string_view paragraph) {
  Found* found = gathering();
  if (found != nullptr && mouse_is_level_with_item()) found->paragraph = paragraph;
}

void Copier::draw_items() {
  if (current_copier() == nullptr) return;
  const Found found = current_copier()->found_;
  copy_item(1, "Copy " + shortened(found.value, em(18)), found.value);
  if (found.address != found.value) copy_item(2, "Copy " + found.address, found.address);
  copy_item(3, "Copy the row", found.paragraph.empty() ? found.row : found.paragraph);
}

}  // namespace procscope::ui
