#pragma once

#include <string_view>

#include "overlay/desktop/imgui_compat.h"

namespace procscope::ui {

/// Opens a modal box in the middle of the window, for as long as it is called each frame. `size` is
/// in ems, and shrinks to fit. If it returns true, call end_dialog().
bool begin_dialog(const char* id, std::string_view title, ImVec2 size);
/// Pass `closing` in the last frame that it is drawn.
void end_dialog(bool closing);

/// The height to give a child, to leave room for rows of buttons under it.
float above_buttons(int rows = 1);

}  // namespace procscope::ui
