#pragma once

#include "debug/view.h"
#include "overlay/settings/controls.h"

namespace procscope::ui {

/// Shows every key that applies to `view`, taken from the tables that define them, and some tips.
/// Returns whether it stays open.
bool draw_help(const View* view, const Bindings& bindings, bool escape);

}  // namespace procscope::ui
