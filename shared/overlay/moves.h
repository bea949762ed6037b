#pragma once

// The moves behind the window's buttons and keys, which depend on what is selected.

#include <span>

#include "overlay/panel_context.h"

namespace procscope::ui {

bool is_running(const View& view);
/// Whether there is a game that commands can move.
bool can_move(const View& view);
/// Whether the run button pauses: the game is running, or a search of the past is under way.
bool can_pause(const PanelContext& context);

/// A button of the toolbar, which is also in the Debug menu and the help.
struct MoveButton {
  std::string_view label, key, help;
  Request (*request)(const PanelContext& context);
};

std::span<const MoveButton> move_buttons();
inline bool is_run_or_pause(const MoveButton& move) { return &move == move_buttons().data(); }

/// The breakpoint on exactly this instruction, or null.
const Breakpoint* breakpoint_at(const View& view, Address instruction);
/// Sets the breakpoint by symbol where there is one, so that it still works after a rebuild.
void toggle_breakpoint(const PanelContext& context, Address instruction);
void run_to(const PanelContext& context, Address instruction);
/// The script line that was clicked, or else the selected proc's current instruction, or else null.
Address selected_instruction(const Selection& selection, const View& view);

}  // namespace procscope::ui
