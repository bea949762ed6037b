#pragma once

#include <optional>
#include <string>

#include "decode/sprite.h"

namespace procscope::ui {

/// What the GBA's hardware draws a pixel from.
struct PixelSource {
  /// As in "OAM 12 at 0x07000060: 16×16, tile 0x40, palette 3" or "BG1: tile 0x21, ...".
  std::string description;
  /// Set for an object.
  std::optional<Rect> bounds;
};

/// The front object or background that has a pixel at this point of the screen, according to the
/// registers as they are now. It ignores windows, mosaic, and changes in the middle of a frame.
PixelSource pixel_source(const Memory& memory, int x, int y);

}  // namespace procscope::ui
