#pragma once

// The strips above and below the panels. Each draws one row at the cursor.

#include "overlay/shell/actions.h"

namespace procscope::ui {

void draw_menu_bar(App& app);
/// These two need a document.
void draw_toolbar(App& app);
/// Draws nothing unless the ROM has been rebuilt or replayed, or another target is being opened.
void draw_banner(App& app);

void draw_status_line(const PanelContext& context);

}  // namespace procscope::ui
