#pragma once

#include <optional>

#include "overlay/settings/controls.h"

namespace procscope::ui {

/// Lets the user choose the key and the gamepad button for each of the game's buttons.
class ControlsDialog {
 public:
  /// Returns whether it stays open.
  bool draw(Bindings& bindings, const UserInput& input, bool escape);
  /// Whether the dialog is waiting for a press. Gamepads must be polled during that time.
  bool listening() const { return awaited_.has_value(); }

 private:
  struct Cell {
    std::size_t index = 0;
    int Binding::*code = nullptr;

    bool operator==(const Cell&) const = default;
  };

  void draw_cell(Cell cell, const std::string& name);
  void listen(Bindings& bindings, const UserInput& input);

  std::optional<Cell> awaited_;
};

}  // namespace procscope::ui
