#pragma once

#include "overlay/panel_context.h"

namespace procscope::ui {

/// A line of a right click's menu, in which the user types a name for `address`. Enter gives the
/// name and closes the menu.
void name_field(const PanelContext& context, const char* label, Address address);

}  // namespace procscope::ui
