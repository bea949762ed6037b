#pragma once

#include <optional>

#include "debug/arguments.h"
#include "debug/debugger.h"
#include "debug/reply.h"

/// What each row of the command table does. See Command::run.
namespace procscope::handlers {

using Result = std::optional<Reply>;
using Handler = Result(Debugger& debugger, Arguments& arguments);

// commands_move.cpp
Handler resume, pause, step, next, finish, frame, until, back, back_frame, back_continue, go_to;
// commands_break.cpp
Handler set_breakpoint, watch, list_breakpoints, delete_breakpoint;
// commands_look.cpp
Handler where, tree, aps, inspect, list, why, findings, help, quit;
// commands_play.cpp
Handler press, reset, save_state, load_state, log, record, record_keys;

/// Takes the index of an AP slot.
std::uint32_t ap_slot(const View& view, Arguments& arguments);

}  // namespace procscope::handlers
