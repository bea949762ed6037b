#pragma once

#include "overlay/controls.h"

namespace procscope::ui {

/// Every key, from the tables that give them, and what to try first. Returns whether it stays open.
bool draw_help(const Bindings& bindings, bool escape);

}  // namespace procscope::ui
