#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "decode/sprite.h"
#include "overlay/layout.h"
#include "overlay/panels/panels.h"
#include "overlay/settings.h"
#include "overlay/texture.h"
#include "overlay/widgets.h"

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

/// In the middle of `room`. Whole pixels are counted on the display, which may be denser than the
/// window's units.
Placement place(ImVec2 picture, Box room, bool whole_pixels) {
  const float density = ImGui::GetIO().DisplayFramebufferScale.x;
  float scale = std::min(room.size.x / picture.x, room.size.y / picture.y);
  if (whole_pixels && scale * density >= 1) scale = std::floor(scale * density) / density;
  return {{std::floor(room.at.x + (room.size.x - picture.x * scale) / 2),
           std::floor(room.at.y + (room.size.y - picture.y * scale) / 2)},
          scale};
}

void outline(const PanelContext& context, const Placement& placement, std::uint32_t slot,
             ImU32 ink) {
  const Ap* ap = context.view.snapshot.ap_in_slot(slot);
  const auto bounds = ap != nullptr ? screen_bounds(context.view.memory, *ap) : std::nullopt;
  if (!bounds) return;
  const ImVec2 first = placement.point(bounds->x, bounds->y);
  const ImVec2 last = placement.point(bounds->x + bounds->width, bounds->y + bounds->height);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRect({first.x - 2, first.y - 2}, {last.x + 2, last.y + 2}, colour::kBackdrop, 0.0F, 0,
               4.0F);
  list.AddRect({first.x - 2, first.y - 2}, {last.x + 2, last.y + 2}, ink, 0.0F, 0, 2.0F);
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

    // The picture takes the padding too: those few pixels can be worth a whole step of scale.
    const Box room{ImGui::GetWindowPos(), ImGui::GetWindowSize()};
    const Placement placement = place(texture_.size(), room, settings_.integer_scaling);
    const ImVec2 corner =
        placement.point(static_cast<int>(picture.width), static_cast<int>(picture.height));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(placement.at, corner);
    list.AddImage(texture_.id(), placement.at, corner);
    if (context.view.past) list.AddRect(placement.at, corner, colour::kPast, 0.0F, 0, em(0.4F));
    if (context.selection.ap) outline(context, placement, *context.selection.ap, colour::kCurrent);
    if (ImGui::IsWindowHovered() && ImGui::IsMouseHoveringRect(placement.at, corner, false)) {
      point_at(context, placement);
    }
    list.PopClipRect();
    draw_keys(room, corner.y);
  }

 private:
  static void point_at(const PanelContext& context, const Placement& placement) {
    const ImVec2 mouse = ImGui::GetMousePos();
    const auto x = static_cast<int>((mouse.x - placement.at.x) / placement.scale);
    const auto y = static_cast<int>((mouse.y - placement.at.y) / placement.scale);
    const std::optional<std::uint32_t> slot =
        ap_at(context.view.memory, context.view.snapshot.aps, x, y);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      context.selection.ap.reset();
      if (slot) context.select_ap(*slot);
    }
    if (!slot) return;

    if (slot != context.selection.ap) outline(context, placement, *slot, colour::kLink);
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    const Ap& ap = *context.view.snapshot.ap_in_slot(*slot);
    ImGui::BeginTooltip();
    text(fmt::format("AP {}  {}", *slot, context.guest.symbols.describe(ap.definition)));
    ImGui::EndTooltip();
  }

  /// Under the picture, if there is room.
  void draw_keys(Box room, float top) const {
    const float spare = room.at.y + room.size.y - top;
    if (spare < em(1.2F)) return;
    const auto key = [&](std::size_t index) { return key_name(settings_.bindings[index].key); };
    const std::string words =
        fmt::format("A: {}    B: {}    Start: {}    Select: {}    Faster: {}    Panels: F1", key(0),
                    key(1), key(3), key(2), key(kFastForward));
    const float x = room.at.x + std::max(em(0.5F), (room.size.x - text_width(words)) / 2);
    draw_text({std::floor(x), std::floor(top + std::min((spare - em()) / 2, em(0.5F)))},
              room.size.x - em(), words, colour::kDim);
  }

  const Settings& settings_;
  Texture texture_;
};

}  // namespace

std::unique_ptr<Panel> make_game_panel(const Settings& settings) {
  return std::make_unique<GamePanel>(settings);
}

}  // namespace procscope::ui
