#pragma once

#include "decode/sprite.h"

namespace procscope {

/// The box that holds every frame of a definition, counted from the AP's position.
Rect definition_bounds(const ApDefinition& definition, const Ap* ap);

/// A grid of cells as large as definition_bounds(): all frames in the first row, and then a row
/// for each animation. `ap` is as for draw_frame(). Throws Error if it is empty or vast.
SpriteImage draw_sheet(const Memory& memory, const ApDefinition& definition, const Ap* ap);

}  // namespace procscope
