#pragma once

#include "overlay/dialogs/controls_dialog.h"
#include "overlay/dialogs/file_browser.h"
#include "overlay/shell/actions.h"
#include "overlay/shell/notices.h"
#include "overlay/shell/start_screen.h"
#include "overlay/widgets/copier.h"

namespace procscope::ui {

/// All that is in the window, put together. It needs ImGui, but no display.
class MainWindow {
 public:
  explicit MainWindow(App& app) : app_(app), start_(app.launcher()) {}

  /// Acts on `input` and draws, inside an ImGui frame.
  void draw(const UserInput& input, double now);
  /// As App::look_around().
  bool look_around(double now);

 private:
  void handle(const UserInput& input);
  void draw_document();
  void draw_dialogs(const UserInput& input);

  App& app_;
  StartScreen start_;
  Notices notices_;
  Copier copier_;
  FileBrowser files_;
  ControlsDialog controls_;
};

}  // namespace procscope::ui
