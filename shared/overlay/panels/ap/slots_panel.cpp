#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "guest/text.h"
#include "overlay/panels/ap/sprite_preview.h"
#include "overlay/panels/panels.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

float thumbnail_side() { return 2 * em() + ImGui::GetStyle().ItemSpacing.y; }

std::string index_of(std::string_view what, std::optional<std::uint32_t> index,
                     std::uint32_t count) {
  return fmt::format("{} {}/{}", what, index ? std::to_string(*index) : "?", count);
}

/// How much of the current entry is left.
void draw_timer(const Memory& memory, const Ap& ap) {
  const float width = ImGui::GetContentRegionAvail().x;
  const std::uint32_t duration = memory.u16(ap.cursor).value_or(0);
  if (duration == 0) {
    gauge(0, width, "stopped");
    return;
  }
  // The first entry is timed at the normal step, whatever the AP's own is.
  const auto whole = std::max<std::int64_t>(duration * ap.step / 0x100, ap.timer);
  gauge(static_cast<float>(ap.timer) / static_cast<float>(std::max<std::int64_t>(whole, 1)), width,
        ap.step == 0 ? "frozen" : fmt::format("{} left", ap.timer),
        ap.step == 0 ? colour::kDim : colour::kAccent);
  tooltip("The timer: updates until the next frame");
}

std::uint32_t tile_of(const Ap& ap) { return ap.tile_base & 0x3FFU; }
std::uint32_t palette_of(const Ap& ap) { return ap.tile_base >> 12U & 0xFU; }

std::pair<std::int64_t, std::string> sort_key(const Guest& guest, const Ap& ap, int column) {
  if (column == 1) return {0, guest.symbols.describe(ap.definition)};
  const std::array<std::int64_t, 7> values = {
      ap.slot,  0,       ap.animation.value_or(UINT32_MAX), tile_of(ap), palette_of(ap),
      ap.layer, ap.timer};
  return {values.at(static_cast<std::size_t>(column)), ""};
}

void draw_facts(const PanelContext& context, const Ap& ap) {
  ImGui::TableNextColumn();
  if (link(printable(context.guest.symbols.describe(ap.definition)))) {
    context.select_ap(ap.slot);
    context.show_definition(ap.definition);
  }
  if (ap.owner) {
    proc_link(context, ap.owner);
  } else {
    clipped_text("no known owner", colour::kDim);
  }

  ImGui::TableNextColumn();
  text(index_of("anim", ap.animation, ap.animation_count),
       ap.animation ? colour::kText : colour::kError);
  text(index_of("frame", ap.frame, ap.frame_count), ap.frame ? colour::kText : colour::kError);
  tooltip("The index of what will be drawn next, counted from 0, and how many there are");

  ImGui::TableNextColumn();
  text(fmt::format("0x{:03X}", tile_of(ap)));
  tooltip(fmt::format("The tile base is 0x{:04X}: this tile, a priority and the palette",
                      ap.tile_base));
  ImGui::TableNextColumn();
  text(std::to_string(palette_of(ap)));

  if (ImGui::TableNextColumn()) {
    if (ap.position) text(fmt::format("{}, {}", ap.position->screen_x(), ap.position->screen_y()));
    text(fmt::format("layer {}", ap.layer), colour::kDim);
  }

  ImGui::TableNextColumn();
  draw_timer(context.view.memory, ap);
  text(fmt::format("step {:#x}", ap.step), ap.step == 0x100 ? colour::kDim : colour::kText);
  tooltip("It scales durations: 0x100 is normal, 0x40 four times as fast, and 0 freezes");
}

class ApSlotsPanel : public Panel {
 public:
  void draw(const PanelContext& context) override {
    const Profile& profile = context.guest.profile;
    if (!profile.at(Site::ApArray)) {
      hint("The AP array has not been found in this game. Pass its symbols with --symbols.");
      return;
    }
    previews_.resize(profile.ap_slots);
    for (const Ap& ap : context.view.snapshot.aps) {
      previews_[ap.slot].set(draw_ap(context.view.memory, ap));
    }
    draw_overview(context);
    if (context.view.snapshot.aps.empty()) {
      hint("No AP is in use. Animated sprites, such as cursors and moving units, show here.");
    } else {
      draw_table(context);
    }
  }

 private:
  /// Every slot at a glance, however small the pane is.
  void draw_overview(const PanelContext& context) const {
    const auto slots = static_cast<std::uint32_t>(previews_.size());
    const float pitch =
        std::min(ImGui::GetContentRegionAvail().x / static_cast<float>(slots), em(2.4F));
    const float side = std::floor(pitch - 2);
    if (side < 2) return;
    const ImVec2 start = ImGui::GetCursorScreenPos();
    for (std::uint32_t slot = 0; slot < slots; ++slot) {
      const ImVec2 at{std::floor(start.x + static_cast<float>(slot) * pitch), start.y};
      const Ap* ap = context.view.snapshot.ap_in_slot(slot);
      ImGui::SetCursorScreenPos(at);
      ImGui::PushID(static_cast<int>(slot));
      if (ImGui::InvisibleButton("slot", {side, side})) context.select_ap(slot);
      ImGui::PopID();
      if (ImGui::IsItemHovered()) {
        tooltip(fmt::format(
            "slot {}: {}", slot,
            ap != nullptr ? printable(context.guest.symbols.describe(ap->definition)) : "free"));
      }
      const Stage stage(at, side, previews_[slot].bounds());
      if (ap != nullptr) {
        previews_[slot].draw(stage);
      } else {
        stage.draw_border(colour::kRaised);
      }
      if (context.selection.ap == slot) stage.draw_border(colour::kCurrent);
    }
  }

  void draw_table(const PanelContext& context) {
    const bool wide = ImGui::GetContentRegionAvail().x > em(40);
    constexpr ImGuiTableFlags kFlags =
        ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Sortable;
    constexpr ImGuiTableColumnFlags kFixed = ImGuiTableColumnFlags_WidthFixed;
    const auto step = row_by_key(context, selected_row_, context.view.snapshot.aps.size());
    if (!ImGui::BeginTable("slots", 7, kFlags)) return;
    const float number = text_width("19 ");
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableSetupColumn("Slot", kFixed, number + thumbnail_side());
    ImGui::TableSetupColumn("Definition", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("Shows", kFixed, text_width("frame 00/00"));
    ImGui::TableSetupColumn("Tile", kFixed, text_width("0x3FF0"));
    ImGui::TableSetupColumn("Pal", kFixed, em(2.1F));
    ImGui::TableSetupColumn("Place", kFixed | (wide ? 0 : ImGuiTableColumnFlags_Disabled),
                            text_width("-000, -000"));
    ImGui::TableSetupColumn("Timer", kFixed, text_width("step 0x100"));
    ImGui::TableHeadersRow();

    std::vector<Ap> aps = context.view.snapshot.aps;
    sort_rows(aps, [&](const Ap& ap, int column) { return sort_key(context.guest, ap, column); });
    if (step) context.select_ap(aps[*step].slot);
    selected_row_.reset();
    for (std::size_t i = 0; i < aps.size(); ++i) {
      const std::uint32_t slot = aps[i].slot;
      ImGui::TableNextRow(0, thumbnail_side() + 2 * ImGui::GetStyle().CellPadding.y);
      ImGui::TableNextColumn();
      const ImVec2 at = ImGui::GetCursorScreenPos();
      const bool selected = context.selection.ap == slot;
      if (selected) selected_row_ = i;
      if (row(static_cast<int>(slot), selected, thumbnail_side())) {
        context.select_ap(slot);
        scrolled_to_ = slot;
      } else if (selected && scrolled_to_ != slot) {
        ImGui::SetScrollHereY();
        scrolled_to_ = slot;
      }
      draw_text({at.x, std::floor(at.y + (thumbnail_side() - em()) / 2)}, number,
                std::to_string(slot), colour::kDim);
      draw_thumbnail(previews_[slot], {std::floor(at.x + number), at.y});
      draw_facts(context, aps[i]);
    }
    ImGui::EndTable();
  }

  static void draw_thumbnail(const SpritePreview& preview, ImVec2 at) {
    const Stage stage(at, thumbnail_side(), preview.bounds());
    preview.draw(stage);
    if (!ImGui::IsWindowHovered() ||
        !ImGui::IsMouseHoveringRect(stage.corner(), stage.far_corner())) {
      return;
    }
    ImGui::BeginTooltip();
    preview.draw(Stage(ImGui::GetCursorScreenPos(), em(9), preview.bounds()));
    ImGui::Dummy({em(9), em(9)});
    if (!preview.caveat().empty()) wrapped_text(preview.caveat(), colour::kWarning);
    ImGui::EndTooltip();
  }

  std::vector<SpritePreview> previews_;
  std::optional<std::uint32_t> scrolled_to_;
  std::optional<std::size_t> selected_row_;
};

}  // namespace

std::unique_ptr<Panel> make_ap_slots_panel() { return std::make_unique<ApSlotsPanel>(); }

}  // namespace procscope::ui
