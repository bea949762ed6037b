#pragma once

#include "debug/view.h"
#include "overlay/settings/controls.h"

namespace procscope::ui {

/// Every key that applies to `view`, from the tables that give them, and what to try first. Returns
/// whether it stays open.
bool draw_help(const View* view, const Bindings& bindings, bool escape);

}  // namespace procscope::ui
