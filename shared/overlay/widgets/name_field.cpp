#include "overlay/widgets/name_field.h"

#include <array>

#include "commands/name.h"
#include "guest/format.h"
#include "guest/text.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {

void name_field(const PanelContext& context, const char* label, Address address) {
  ImGui::AlignTextToFramePadding();
  text(label);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(em(11));
  ImGui::PushID(label);
  // ImGui keeps what is being typed, and gives it to us with Enter.
  std::array<char, kNameLimit + 1> typed{};
  const bool entered = ImGui::InputTextWithHint("##name", "type, then Enter", typed.data(),
                                                typed.size(), ImGuiInputTextFlags_EnterReturnsTrue);
  ImGui::PopID();
  if (!entered || trim(typed.data()).empty()) return;
  const std::string name = typed.data();
  context.send(
      request::call(fmt::format("name {} {}", address, name), name_address, address, name));
  ImGui::CloseCurrentPopup();
}

}  // namespace procscope::ui
