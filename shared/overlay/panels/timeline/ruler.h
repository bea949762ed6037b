#pragma once

#include <optional>

#include "overlay/panel_context.h"
#include "overlay/panels/timeline/axis.h"

namespace procscope::ui {

/// The frame numbers above the timeline, with marks for findings, lag, gaps and the playhead. The
/// user drags the playhead here.
class Ruler {
 public:
  static float height();

  /// The ruler's lines run down to `bottom`, so draw it after the rows that they cross.
  void draw(const PanelContext& context, const Axis& axis, float top, float bottom);
  bool dragging() const { return dragged_to_.has_value(); }

 private:
  std::optional<Frame> dragged_to_;
  /// The mouse went down on a finding, which is a click and not the start of a drag.
  bool pressed_finding_ = false;
};

/// The faint lines under the ruler's numbers.
void draw_grid(const Axis& axis, float top, float bottom);

/// A graph of how many procs were alive, and its name to the left of the axis, from `left`.
void draw_pool_use(const PanelContext& context, const Axis& axis, Moment last, float left,
                   float top, float height);

}  // namespace procscope::ui
