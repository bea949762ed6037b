#include "overlay/widgets/widgets.h"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "commands/pointee.h"
#include "decode/script.h"
#include "overlay/widgets/copier.h"
#include "overlay/widgets/shorten.h"

namespace procscope::ui {
namespace {

const char* begin_of(std::string_view words) { return words.empty() ? "" : words.data(); }
const char* end_of(std::string_view words) { return begin_of(words) + words.size(); }

/// Draws `shown`, which is copied as `words`.
void text_for(std::string_view words, std::string_view shown, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  ImGui::TextUnformatted(begin_of(shown), end_of(shown));
  ImGui::PopStyleColor();
  Copier::note_text(words, ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
}

/// Lays out and draws a line of text as an item. Returns whether all of it fitted.
bool fitted_text(std::string_view words, ImU32 colour) {
  const std::string shown = shortened(words, std::max(ImGui::GetContentRegionAvail().x, em()));
  text_for(words, shown, colour);
  return shown == words;
}

/// Text has no id, so ImGui takes a press on it for a press on the row behind it.
bool text_hovered() { return ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem); }

void show_tooltip(std::string_view words) {
  const UseFont sans(Font::Sans);
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(32));
  text(words);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

}  // namespace

void text(std::string_view words, ImU32 colour) { text_for(words, words, colour); }

void wrapped_text(std::string_view words, ImU32 colour) {
  ImGui::PushTextWrapPos(0);
  text(words, colour);
  ImGui::PopTextWrapPos();
}

void clipped_text(std::string_view words, ImU32 colour) {
  if (!fitted_text(words, colour)) tooltip(words);
}

void draw_text(ImVec2 at, float width, std::string_view words, ImU32 colour) {
  const std::string shown = shortened(words, width);
  const float used = text_width(shown);
  if (used > width) return;
  ImGui::GetWindowDrawList()->AddText(at, colour, begin_of(shown), end_of(shown));
  Copier::note_text(words, at, {at.x + used, at.y + em()});
}

float text_width(std::string_view words) {
  return ImGui::CalcTextSize(begin_of(words), end_of(words)).x;
}

void heading(std::string_view words) {
  const UseFont bold(Font::Bold);
  ImGui::Spacing();
  text(words, colour::kDim);
  ImGui::Separator();
}

void hint(std::string_view words) {
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float wrap = std::clamp(room.x - em(2), em(4), em(26));
  const ImVec2 size = ImGui::CalcTextSize(begin_of(words), end_of(words), false, wrap);
  const ImVec2 at = ImGui::GetCursorPos();
  ImGui::SetCursorPos({std::floor(at.x + std::max(0.0F, (room.x - size.x) / 2)),
                       std::floor(at.y + std::max(0.0F, (room.y - size.y) / 2))});
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + wrap);
  text(words, colour::kDim);
  ImGui::PopTextWrapPos();
}

void tooltip(std::string_view words) {
  if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) show_tooltip(words);
}

void gauge(float share, float width, std::string_view label, ImU32 colour) {
  ImGui::BeginGroup();
  text({});
  const ImVec2 at = ImGui::GetItemRectMin();
  ImGui::SameLine(0, 0);
  ImGui::Dummy({width, em()});
  ImGui::EndGroup();

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float rounding = ImGui::GetStyle().FrameRounding;
  list.AddRectFilled(at, {at.x + width, at.y + em()}, colour::kRaised, rounding);
  if (share > 0) {
    list.AddRectFilled(at, {at.x + std::max(2.0F, width * std::min(share, 1.0F)), at.y + em()},
                       colour::faded(colour, 0.6F), rounding);
  }
  draw_text({std::floor(at.x + std::max(0.0F, (width - text_width(label)) / 2)), at.y}, width,
            label);
}

bool link(std::string_view words, ImU32 colour) {
  const bool whole = fitted_text(words, colour);
  if (!text_hovered()) return false;
  if (!whole) show_tooltip(words);
  const ImVec2 corner = ImGui::GetItemRectMax();
  ImGui::GetWindowDrawList()->AddLine({ImGui::GetItemRectMin().x, corner.y - 1},
                                      {corner.x, corner.y - 1}, colour);
  ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  // A click counts on release, as for a row. The link is drawn after its row, so its action wins.
  return ImGui::IsMouseReleased(ImGuiMouseButton_Left) &&
         ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < em() * em();
}

void proc_link(const PanelContext& context, Address proc) {
  const Proc* live = context.view.snapshot.proc_at(proc);
  if (live == nullptr) {
    clipped_text(to_string(proc), colour::kDim);
    return;
  }
  std::string label = proc_label(context.guest, *live);
  if (live->id != 0) label += fmt::format(" #{}", live->id);
  if (link(label)) context.select_proc(*live);
}

void address_link(const PanelContext& context, Address address) {
  if (!address) return text("none", colour::kDim);
  const SymbolTable& symbols = context.guest.symbols;
  const Address routine = context.guest.profile.code_address(address);
  const std::string name = symbols.describe(symbols.at(routine) != nullptr ? routine : address);
  const Pointee pointee = pointee_of(context.view, address);
  const std::uint32_t slot = pointee.slot.value_or(0);
  switch (pointee.kind) {
    case Pointee::Kind::Proc: proc_link(context, address); break;
    case Pointee::Kind::FreeProcSlot:
      clipped_text(fmt::format("free proc slot {}", slot), colour::kWarning);
      break;
    case Pointee::Kind::ApSlot: {
      const bool used = context.view.snapshot.ap_in_slot(slot) != nullptr;
      if (link(fmt::format("{}AP slot {}", used ? "" : "free ", slot))) context.select_ap(slot);
      break;
    }
    case Pointee::Kind::Script:
      if (link(name)) context.show_script(place_of(context.guest, address));
      break;
    case Pointee::Kind::ApDefinition:
      if (link(name)) context.show_definition(address);
      break;
    case Pointee::Kind::Other:
      if (!context.view.memory.contains(address)) {
        clipped_text(name);
      } else if (link(name)) {
        context.show_address(address);
      }
      break;
  }
  Copier::note_address(to_string(address));
  if (text_hovered()) show_tooltip(to_string(address));
}

bool page_button(const char* label, bool current) {
  ImGui::PushStyleColor(ImGuiCol_Button, current ? colour::kSelection : colour::kRaised);
  ImGui::PushStyleColor(ImGuiCol_Text, current ? colour::kText : colour::kDim);
  const bool clicked = ImGui::Button(label);
  ImGui::PopStyleColor(2);
  ImGui::SameLine(0, em(0.2F));
  return clicked;
}

bool row(int id, bool selected, float height) {
  const ImVec2 at = ImGui::GetCursorPos();
  ImGui::PushID(id);
  const bool clicked = ImGui::Selectable(
      "", selected, ImGuiSelectableFlags_SpanAllColumns | kSelectableAllowOverlap, {0, height});
  ImGui::PopID();
  Copier::note_row();
  ImGui::SetCursorPos(at);
  return clicked;
}

std::optional<std::size_t> row_by_key(const PanelContext& context,
                                      std::optional<std::size_t> current, std::size_t count) {
  if (context.list_step == 0 || count == 0 ||
      !ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows))
    return std::nullopt;
  const std::int64_t from = current ? static_cast<std::int64_t>(*current) : -1;
  return static_cast<std::size_t>(
      std::clamp<std::int64_t>(from + context.list_step, 0, static_cast<std::int64_t>(count) - 1));
}

float row_height() { return em() + 2 * ImGui::GetStyle().CellPadding.y; }

void scroll_to_row(std::size_t index, int headers) {
  const float top = static_cast<float>(index) * row_height();
  const float room = ImGui::GetWindowHeight() - static_cast<float>(headers + 1) * row_height();
  if (top < ImGui::GetScrollY() || top > ImGui::GetScrollY() + room) {
    ImGui::SetScrollY(std::max(0.0F, top - std::floor(room / 2 / row_height()) * row_height()));
  }
}

}  // namespace procscope::ui
