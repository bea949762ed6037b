#pragma once

#include "overlay/panel_context.h"

namespace procscope::ui {

/// One pane of the window. It draws what the view gives it and sends commands back, and keeps only
/// what is its own, such as a zoom or a filter. Each target that is opened gets new panels.
class Panel {
 public:
  virtual ~Panel() = default;
  /// Fills the current ImGui window, which is padded and scrolls. Not called while the panel is
  /// hidden. It must not throw, because ImGui's stacks would not be unwound.
  virtual void draw(const PanelContext& context) = 0;
  /// Called when the user has asked for the panel, by its tab, a key or a link.
  virtual void revealed() {}
  /// A few words to put beside its title.
  virtual std::string caption() const { return {}; }
};

}  // namespace procscope::ui
