#pragma once

#include "overlay/panel_context.h"

namespace procscope::ui {

/// A line for each call. A click shows its code.
void draw_calls(const PanelContext& context, const Stack& stack);
/// As in "battle.c:40", with the line's text. A click shows `code`.
void source_link(const PanelContext& context, const SourceLine& source, Address code);

}  // namespace procscope::ui
