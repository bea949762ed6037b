#pragma once

#include <vector>

#include "overlay/shell/actions.h"

namespace procscope::ui {

/// What the window shows while nothing is open: the ways to open a target, or the progress of
/// opening it.
class StartScreen {
 public:
  explicit StartScreen(const Launcher& launcher)
      : demos_(launcher.demos()), running_(launcher.running()) {}

  /// Looks for emulators now and then. Returns whether the list has changed.
  bool refresh(const Launcher& launcher, double now);
  void draw(App& app) const;

 private:
  void draw_choices(App& app) const;

  std::vector<Launcher::Choice> demos_, running_;
  double refreshed_ = 0;
};

}  // namespace procscope::ui
