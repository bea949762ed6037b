#pragma once

#include <optional>
#include <vector>

#include "overlay/panel_context.h"
#include "overlay/panels/ap/sprite_preview.h"

namespace procscope::ui {

/// A definition's animations as film strips, beside a player.
class FilmStrips {
 public:
  /// `ap` says where the tiles are and, until the user picks a frame, which frame to show. It may
  /// be null. Use a new FilmStrips for another definition.
  void draw(const PanelContext& context, const ApDefinition& definition, const Ap* ap);

 private:
  /// A cell of a strip. There is a strip for each animation, and then one that holds every frame.
  struct Place {
    std::size_t strip = 0, entry = 0;

    bool operator==(const Place&) const = default;
  };
  /// What one call of draw() works from.
  struct Content {
    const PanelContext& context;
    const ApDefinition& definition;
    const Ap* ap;
    Rect bounds;
    std::vector<ApAnimation> strips;
    Place shown;
  };

  Place place_to_show(const Content& content) const;
  const SpritePreview& preview(const Content& content, std::size_t frame);
  void draw_player(const Content& content);
  void draw_strip(const Content& content, std::size_t index);
  void draw_cell(const Content& content, Place place, float side);
  void draw_parts(const Content& content, const ApFrame& frame);

  /// One for each frame, and one more for any index past the table. In each call of draw(), a
  /// preview is updated the first time that it is needed.
  std::vector<SpritePreview> previews_;
  std::vector<bool> fresh_;

  std::optional<Place> picked_;
  /// When the picked strip began to play.
  std::optional<double> playing_since_;
  std::optional<Rect> hovered_part_;
};

}  // namespace procscope::ui
