#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "decode/sprite.h"
#include "overlay/desktop/texture.h"
#include "overlay/panels/panels.h"
#include "overlay/panels/pixel_source.h"
#include "overlay/settings/settings.h"
#include "overlay/shell/layout.h"
#include "overlay/widgets/widgets.h"

namespace procscope::ui {
namespace {

/// Where the picture is in the window.
struct Placement {
  ImVec2 at;
  float scale = 1;

  ImVec2 point(int x, int y) const {
    return {at.x + static_cast<float>(x) * scale, at.y + static_cast<float>(y) * scale};
  }
};

/// Centres the picture in `room`. `whole_pixels` counts the display's pixels, which may be smaller
/// than the window's units.
Placement place(ImVec2 picture, Box room, bool whole_pixels) {
  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  float scale = std::min(room.size.x / picture.x, room.size.y / picture.y);
  if (whole_pixels && scale * density >= 1) scale = std::floor(scale * density) / density;
  return {{std::floor(room.at.x + (room.size.x - picture.x * scale) / 2),
           std::floor(room.at.y + (room.size.y - picture.y * scale) / 2)},
          scale};
}

/// Draws a border around a box, from `inner` to `outer` away from it. Unlike ImGui's lines, it has
/// sharp edges.
void draw_frame(ImVec2 first, ImVec2 last, float inner, float outer, ImU32 ink) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled({first.x - outer, first.y - outer}, {last.x + outer, first.y - inner}, ink);
  list.AddRectFilled({first.x - outer, last.y + inner}, {last.x + outer, last.y + outer}, ink);
  list.AddRectFilled({first.x - outer, first.y - inner}, {first.x - inner, last.y + inner}, ink);
  list.AddRectFilled({last.x + inner, first.y - inner}, {last.x + outer, last.y + inner}, ink);
}

void outline(const Placement& placement, const Rect& bounds, ImU32 ink) {
  const ImVec2 first = placement.point(bounds.x, bounds.y);
  const ImVec2 last = placement.point(bounds.x + bounds.width, bounds.y + bounds.height);
  // A dark edge on both sides, so that it shows against any picture.
  const float unit = std::max(1.0F, std::floor(em(0.1F)));
  draw_frame(first, last, 0, 4 * unit, colour::kBackdrop);
  draw_frame(first, last, unit, 3 * unit, ink);
}

void outline(const PanelContext& context, const Placement& placement, std::uint32_t slot,
             ImU32 ink) {
  const Ap* ap = context.view.snapshot.ap_in_slot(slot);
  const auto bounds = ap != nullptr ? screen_bounds(context.view.memory, *ap) : std::nullopt;
  if (bounds) outline(placement, *bounds, ink);
}

/// Along the bottom of `room`.
void draw_label(Box room, std::string_view words) {
  const float top = room.at.y + room.size.y - ImGui::GetFrameHeight();
  ImGui::GetWindowDrawList()->AddRectFilled(
      {room.at.x, top}, {room.at.x + room.size.x, room.at.y + room.size.y}, colour::kRaised);
  draw_text({room.at.x + em(0.5F), top + ImGui::GetStyle().FramePadding.y}, room.size.x - em(1),
            words);
}

class GamePanel : public Panel {
 public:
  explicit GamePanel(const Settings& settings) : settings_(settings) {}

  void draw(const PanelContext& context) override {
    const Picture& picture = context.view.picture;
    if (picture.pixels.empty()) {
      hint("The game's picture shows here once it has drawn a frame. F5 runs it.");
      return;
    }
    texture_.set(picture.width, picture.height, picture.pixels);

    // The picture uses the padding too: those few pixels can allow the next integer scale.
    const Box room{ImGui::GetWindowPos(), ImGui::GetWindowSize()};
    const Placement placement = place(texture_.size(), room, settings_.integer_scaling);
    const ImVec2 corner =
        placement.point(static_cast<int>(picture.width), static_cast<int>(picture.height));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(placement.at, corner);
    list.AddImage(texture_.id(), placement.at, corner);
    if (context.view.past)
      draw_frame(placement.at, corner, -std::round(em(0.15F)), 0, colour::kPast);
    if (context.selection.ap) outline(context, placement, *context.selection.ap, colour::kCurrent);
    if (picked_ && context.view.frame != picked_in_) picked_.reset();
    if (picked_ && picked_->bounds) outline(placement, *picked_->bounds, colour::kCurrent);
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(placement.at, corner, false)) {
      point_at(context, placement);
    }
    list.PopClipRect();
    if (picked_) draw_label(room, picked_->description);
  }

  std::string caption() const override {
    const auto key = [&](Buttons button) {
      return key_name(settings_.bindings[static_cast<std::size_t>(std::countr_zero(button))].key);
    };
    return fmt::format("{} is A,  {} is B,  {} is Start.  Click a sprite to inspect it.",
                       key(parse_buttons("A")), key(parse_buttons("B")),
                       key(parse_buttons("Start")));
  }

 private:
  void point_at(const PanelContext& context, const Placement& placement) {
    const ImVec2 mouse = ImGui::GetMousePos();
    const auto x = static_cast<int>((mouse.x - placement.at.x) / placement.scale);
    const auto y = static_cast<int>((mouse.y - placement.at.y) / placement.scale);
    const std::optional<std::uint32_t> slot =
        ap_at(context.view.memory, context.view.snapshot.aps, x, y);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      context.selection.ap.reset();
      picked_.reset();
      picked_in_ = context.view.frame;
      if (slot) {
        context.select_ap(*slot);
      } else {
        picked_ = pixel_source(context.view.memory, x, y);
        // What a damaged AP draws cannot be worked out from its slot.
        const auto& aps = context.view.snapshot.aps;
        const auto lost = std::ranges::find_if(aps, [](const Ap& ap) { return !ap.animation; });
        if (picked_->bounds && lost != aps.end()) {
          picked_->description.insert(0, fmt::format("Perhaps damaged AP {}'s. ", lost->slot));
          context.select_ap(lost->slot);
        }
        // The label lasts only for the frame that was clicked, so a running game also gets a
        // notice.
        if (!context.view.stop) context.notify(picked_->description);
      }
    }
    if (!slot) return;

    if (slot != context.selection.ap) outline(context, placement, *slot, colour::kLink);
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    const Ap& ap = *context.view.snapshot.ap_in_slot(*slot);
    ImGui::BeginTooltip();
    text(fmt::format("AP {}  {}", *slot, context.guest.symbols.describe(ap.definition)));
    ImGui::EndTooltip();
  }

  const Settings& settings_;
  Texture texture_;
  /// What the last click found, if it did not hit an AP.
  std::optional<PixelSource> picked_;
  std::optional<Frame> picked_in_;
};

}  // namespace

std::unique_ptr<Panel> make_game_panel(const Settings& settings) {
  return std::make_unique<GamePanel>(settings);
}

}  // namespace procscope::ui
