#pragma once

#include <span>
#include <string_view>

#include "overlay/shell/frontend.h"

namespace procscope::ui {

enum class Dialog : std::uint8_t { None, Help, Controls };

/// What actions act on.
struct Shell {
  Frontend& frontend;
  Dialog dialog = Dialog::None;
  double now = 0;

  /// Null on the start screen.
  const View* view() const {
    return frontend.document() != nullptr ? &frontend.document()->client->view() : nullptr;
  }
};

/// Something that the window does itself. One table gives its menus, their keys and the help; the
/// debugger's own moves come from commands().
struct Action {
  std::string_view menu, label, key;
  bool (*enabled)(const Shell& shell);
  void (*run)(Shell& shell);
  /// Null unless it is a switch.
  bool (*checked)(const Shell& shell) = nullptr;
};

std::span<const Action> actions();

/// Runs the action or the command that has this as its usual key, if it is enabled.
void handle_key(Shell& shell, const UserInput::Press& press);
/// Loads a savestate into the game that is open, and opens any other file.
void handle_drop(Shell& shell, const std::string& path);

void browse_for_target(Shell& shell);
void reload(Shell& shell);
/// Asks for a file and starts a log in it, or stops the one that is being written.
void toggle_log(Shell& shell);
/// Empty if the target has no savestates.
std::filesystem::path state_file(const Frontend& frontend, int slot);

}  // namespace procscope::ui
