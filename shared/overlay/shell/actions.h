#pragma once

#include <span>
#include <string_view>

#include "overlay/shell/app.h"

namespace procscope::ui {

/// Something that the window does itself. One table gives its menus, their keys and the help; the
/// debugger's own moves come from move_buttons().
struct Action {
  std::string_view menu, label, key;
  bool (*enabled)(const App& app);
  void (*run)(App& app);
  /// Null unless the action is an on/off switch.
  bool (*checked)(const App& app) = nullptr;
};

std::span<const Action> actions();

/// Runs the action or the move whose usual key is `press`, if it is enabled.
void handle_key(App& app, const UserInput::Press& press);
/// Gives a savestate, a symbol file or a patch to the game that is open, and opens any other file.
void open_file(App& app, const std::string& path);

void browse_for_target(App& app);
void reload(App& app);
/// Whether the game's input can be played again on a new build.
bool can_replay(const App& app);
/// Asks for a file and starts a log in it, or stops the one that is being written.
void toggle_log(App& app);
/// Empty if the target has no savestates.
std::filesystem::path state_file(const App& app, int slot);

}  // namespace procscope::ui
