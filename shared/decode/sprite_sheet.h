#pragma once

#include "decode/sprite.h"

namespace procscope {

/// The box that holds every frame of a definition, relative to the AP's position.
Rect definition_bounds(const ApDefinition& definition, const Ap* ap);

/// A grid of cells as large as definition_bounds(): all frames in the first row, and then a row for
/// each animation. `ap` is as for draw_frame(). Throws Error if it is empty or too large.
SpriteImage draw_sheet(const Memory& memory, const ApDefinition& definition, const Ap* ap);

/// A picture as sprite editors take it. Colour 0 is transparent.
struct IndexedImage {
  std::uint32_t width = 0, height = 0;
  /// 16 or 256 colours in the game's order, as SpriteImage::pixels.
  std::vector<std::uint32_t> palette;
  /// Row by row.
  std::vector<std::uint8_t> indices;
};

/// Every frame, side by side in equal cells of whole tiles. It uses the tiles and palette of `ap`,
/// but ignores its flip flags. It has 16 colours if all parts share one palette. Throws Error if it
/// is empty or too large, or its tiles cannot be read.
IndexedImage draw_indexed_frames(const Memory& memory, const ApDefinition& definition, Ap ap);

}  // namespace procscope
