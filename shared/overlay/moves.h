#pragma once

// The commands behind the window's buttons and keys that depend on what is selected.

#include "commands/commands.h"
#include "overlay/panel_context.h"

namespace procscope::ui {

bool is_running(const View& view);
/// Whether there is a game that commands can move.
bool can_move(const View& view);

/// Whether it is the command whose button runs the game, and pauses it when it is running.
bool is_run_or_pause(const Command& command);
/// Its help, for when it has no arguments.
std::string button_help(const Command& command);
/// Sends a command that has a button. One that takes a proc gets the selected one.
void press(const PanelContext& context, const Command& command);

/// A proc as an argument of a command.
std::string argument_for(const Proc& proc);

/// The breakpoint on exactly this instruction, or null.
const Breakpoint* breakpoint_at(const View& view, Address instruction);
/// By symbol where there is one, so that it outlives a rebuild.
void toggle_breakpoint(const PanelContext& context, Address instruction);
void run_to(const PanelContext& context, Address instruction);
/// The line that was clicked, or else the selected proc's; null if there is neither.
Address selected_instruction(const PanelContext& context);

}  // namespace procscope::ui
