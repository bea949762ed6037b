#include "overlay/widgets/field_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "commands/pointee.h"
#include "guest/text.h"
#include "overlay/moves.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

/// Half a second of a running game.
constexpr std::uint8_t kHot = 30;

constexpr ImU32 kLeftover = IM_COL32(96, 103, 118, 255);
constexpr std::string_view kLeftoverHelp =
    "Unchanged since this proc started, so it may be left over from the slot's last proc.";

bool begin_fields(const char* id, float first_width, float second_width) {
  if (!ImGui::BeginTable(id, 3, ImGuiTableFlags_RowBg)) return false;
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, first_width);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, second_width);
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  return true;
}

}  // namespace

void FieldTable::follow(const View& view, AddressRange range, LifetimeId owner,
                        std::span<const std::uint8_t> leftovers) {
  leftovers_.assign(leftovers.begin(), leftovers.end());
  const std::span<const std::uint8_t> now = view.memory.bytes(range.start, range.size);
  const Position moment = view.stop ? view.stop->position : Position{view.frame.value_or(0)};
  const bool moved = std::exchange(moment_, moment) != moment;
  if (range != range_ || owner != owner_ || now.size() != bytes_.size()) {
    range_ = range;
    owner_ = owner;
    heat_.assign(now.size(), 0);
  } else if (moved) {
    for (std::size_t i = 0; i < now.size(); ++i) {
      const bool cools = heat_[i] != 0 && !view.stop;
      heat_[i] = now[i] != bytes_[i] ? kHot : static_cast<std::uint8_t>(cools ? heat_[i] - 1 : 0);
    }
  }
  bytes_.assign(now.begin(), now.end());
}

ImU32 FieldTable::ink(std::uint32_t offset, std::uint32_t size) const {
  for (std::size_t i = offset; i < heat_.size() && i - offset < size; ++i) {
    if (heat_[i] != 0) return colour::kCurrent;
  }
  return is_leftover(offset, size) ? kLeftover : colour::kText;
}

bool FieldTable::is_leftover(std::uint32_t offset, std::uint32_t size) const {
  return leftovers_.size() == bytes_.size() && offset + size <= bytes_.size() &&
         std::ranges::equal(std::span(bytes_).subspan(offset, size),
                            std::span(leftovers_).subspan(offset, size));
}

void FieldTable::draw_name(const PanelContext& context, const Field& field) const {
  const auto& breakpoints = context.view.breakpoints;
  const auto watch = std::ranges::find_if(breakpoints, [&](const Breakpoint& breakpoint) {
    return breakpoint.kind == Breakpoint::Kind::Watch &&
           breakpoint.range.start == range_.start + field.offset;
  });
  if (watch != breakpoints.end()) {
    if (link(printable(field.name), colour::kError)) {
      context.send(request::remove_breakpoint(*watch));
    }
    tooltip("Watched. Click to stop watching.");
  } else if (can_move(context.view)) {
    if (link(printable(field.name), colour::kDim)) {
      context.send(request::watch(context.view, range_.start, field.name));
    }
    tooltip("Click to stop the game when this changes.");
  } else {
    clipped_text(printable(field.name), colour::kDim);
  }
}

void FieldTable::draw_fields(const PanelContext& context, std::span<const Field> fields) const {
  if (fields.empty()) return;
  const UseFont mono(Font::Mono);
  float widest = 0;
  for (const Field& field : fields) widest = std::max(widest, text_width(field.name));
  if (!begin_fields("fields", text_width("+00"), std::min(widest, em(9)))) return;
  for (const Field& field : fields) {
    if (field.size == 0) continue;
    const ImU32 colour = ink(field.offset, field.size);
    ImGui::TableNextColumn();
    text(fmt::format("+{:02X}", field.offset), colour == colour::kText ? colour::kDim : colour);
    ImGui::TableNextColumn();
    draw_name(context, field);
    ImGui::TableNextColumn();
    const std::int64_t value = field.read(context.guest.memory, range_.start);
    const Address pointer = field.pointer(context.guest.memory, range_.start);
    // A root's parent field holds the number of its tree, so a small value is not shown as a
    // pointer.
    if (colour == kLeftover) {
      clipped_text(value > 9 ? fmt::format("0x{:X}", value) : std::to_string(value), colour);
      tooltip(kLeftoverHelp);
    } else if (field.type == Field::Type::Pointer && (value == 0 || value > 0xFF)) {
      address_link(context, pointer);
    } else {
      clipped_text(value > 9 ? fmt::format("{0} (0x{0:X})", value) : std::to_string(value), colour);
    }
  }
  ImGui::EndTable();
}

void FieldTable::draw_words(const PanelContext& context, std::uint32_t offset) const {
  const UseFont mono(Font::Mono);
  if (!begin_fields("words", text_width("+0x00"), text_width("00 00 00 00"))) return;
  for (std::uint32_t word = offset & ~3U; word + 4 <= bytes_.size(); word += 4) {
    ImGui::TableNextColumn();
    draw_name(context, {fmt::format("+0x{:02X}", word), word, 4});
    ImGui::TableNextColumn();
    for (std::uint32_t i = word; i < word + 4; ++i) {
      if (i != word) ImGui::SameLine(0, text_width(" "));
      const ImU32 colour = ink(i, 1);
      text(i < offset ? "  " : fmt::format("{:02X}", bytes_[i]),
           colour == colour::kText && bytes_[i] == 0 && leftovers_.empty() ? colour::kDim : colour);
      if (colour == kLeftover) tooltip(kLeftoverHelp);
    }
    ImGui::TableNextColumn();
    const Address pointer = context.guest.memory.pointer(range_.start + word);
    const Pointee pointee = pointee_of(context.view, pointer);
    if (!is_leftover(word, 4) && (pointee.slot || pointee.symbol != nullptr))
      address_link(context, pointer);
  }
  ImGui::EndTable();
}

}  // namespace procscope::ui
