#pragma once

#include "overlay/panel_context.h"
#include "overlay/panels/timeline/axis.h"

namespace procscope::ui {

/// 0 until an event script has run.
float event_lane_height(const View& view);

/// The timeline's row of event instructions: a bar for each instruction that took time. A bar that
/// has not ended extends to `last`.
void draw_event_lane(const PanelContext& context, const Axis& axis, Moment last, float left,
                     float top);

}  // namespace procscope::ui
