#include "overlay/panels/ap/sprite_preview.h"

#include <algorithm>
#include <cmath>

#include "overlay/widgets/theme.h"

namespace procscope::ui {
namespace {

/// Lighter than the panel, so that a sprite's dark outline shows.
constexpr ImU32 kStage = IM_COL32(58, 64, 78, 255);

}  // namespace

Stage::Stage(ImVec2 at, float side, const Rect& shown) : at_(at), side_(side) {
  scale_ = side / static_cast<float>(std::max({shown.width, shown.height, 8}));
  if (scale_ > 1) scale_ = std::floor(scale_);
  const auto centred = [&](float start, int first, int length) {
    return std::floor(start + (side - static_cast<float>(length) * scale_) / 2 -
                      static_cast<float>(first) * scale_);
  };
  origin_ = {centred(at.x, shown.x, shown.width), centred(at.y, shown.y, shown.height)};
}

ImVec2 Stage::point(int x, int y) const {
  return {origin_.x + static_cast<float>(x) * scale_, origin_.y + static_cast<float>(y) * scale_};
}

void Stage::draw_backdrop() const {
  ImGui::GetWindowDrawList()->AddRectFilled(at_, far_corner(), kStage, em(0.2F));
}

void Stage::draw_border(ImU32 colour) const {
  ImGui::GetWindowDrawList()->AddRect(at_, far_corner(), colour, em(0.2F), 0, em(0.12F));
}

void Stage::outline(const Rect& box, ImU32 colour) const {
  ImGui::GetWindowDrawList()->AddRect(point(box.x, box.y),
                                      point(box.x + box.width, box.y + box.height), colour);
}

void SpritePreview::set(const std::optional<SpriteImage>& image) {
  source_ = image ? std::optional(image->source) : std::nullopt;
  bounds_ = image ? image->bounds : Rect();
  if (bounds_.empty()) return;
  texture_.set(static_cast<std::uint32_t>(bounds_.width),
               static_cast<std::uint32_t>(bounds_.height), image->pixels);
}

void SpritePreview::draw(const Stage& stage) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 near = stage.corner();
  const ImVec2 far = stage.far_corner();
  stage.draw_backdrop();
  if (!source_) {
    list.AddLine(near, far, colour::kError);
    list.AddLine({near.x, far.y}, {far.x, near.y}, colour::kError);
  }
  if (!bounds_.empty()) {
    list.AddImage(texture_.id(), stage.point(bounds_.x, bounds_.y),
                  stage.point(bounds_.x + bounds_.width, bounds_.y + bounds_.height));
  }
  if (source_ == TileSource::Sheet) {
    const float size = std::min(em(0.55F), (far.x - near.x) / 4);
    list.AddTriangleFilled({far.x - size, near.y}, {far.x, near.y}, {far.x, near.y + size},
                           colour::kWarning);
  }
}

std::string_view SpritePreview::caveat() const {
  if (!source_) return "These bytes are not a frame.";
  switch (*source_) {
    case TileSource::Sheet:
      return "Its tiles are not in VRAM now. They are shown from the AP's graphics sheet.";
    case TileSource::Unknown: return "Where it is hatched, its tiles are not known.";
    case TileSource::Vram: break;
  }
  return {};
}

}  // namespace procscope::ui
