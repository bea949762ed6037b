#pragma once

#include <optional>
#include <string_view>

#include "decode/sprite.h"
#include "overlay/desktop/texture.h"

namespace procscope::ui {

/// A square of the screen that shows part of an AP's coordinate space, at an integer scale if that
/// fits.
class Stage {
 public:
  Stage(ImVec2 at, float side, const Rect& shown);

  ImVec2 corner() const { return at_; }
  ImVec2 far_corner() const { return {at_.x + side_, at_.y + side_}; }
  /// Where a point of the AP's coordinate space is on the screen.
  ImVec2 point(int x, int y) const;

  void draw_backdrop() const;
  void draw_border(ImU32 colour) const;
  void outline(const Rect& box, ImU32 colour) const;

 private:
  ImVec2 at_, origin_;
  float side_, scale_ = 1;
};

/// A frame's picture, kept as a texture.
class SpritePreview {
 public:
  /// Pass nullopt for bytes that are not a frame. The preview is then crossed out.
  void set(const std::optional<SpriteImage>& image);
  /// With a mark in the corner if its tiles are not in VRAM.
  void draw(const Stage& stage) const;

  const Rect& bounds() const { return bounds_; }
  /// A sentence on what its mark means; empty if it has none.
  std::string_view caveat() const;

 private:
  Texture texture_;
  Rect bounds_;
  std::optional<TileSource> source_;
};

}  // namespace procscope::ui
