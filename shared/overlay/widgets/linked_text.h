#pragma once

#include <string_view>

#include "overlay/panel_context.h"
#include "overlay/widgets/theme.h"

namespace procscope::ui {

/// One line, in which each "#12" selects that lifetime and each "frame 40" goes there.
void linked_line(const PanelContext& context, std::string_view words, ImU32 colour = colour::kText);
/// The same, wrapped to the room that is left.
void linked_text(const PanelContext& context, std::string_view words, ImU32 colour = colour::kText);

}  // namespace procscope::ui
