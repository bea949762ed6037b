#pragma once

#include <optional>

#include "commands/arguments.h"
#include "commands/output/reply.h"
#include "debug/debugger.h"

/// What each row of the command table does. Each is in one file, with its text and its JSON.
namespace procscope::handlers {

using Result = std::optional<Reply>;
using Handler = Result(Debugger& debugger, Arguments& arguments);

// moves.cpp
Handler resume, pause, step, next, advance, finish, frame, until, back, back_frame, back_continue,
    go_to, where, stepi, nexti, backi, out;
// breaks.cpp
Handler set_breakpoint, watch, list_breakpoints, delete_breakpoint, disable, enable;
// play.cpp
Handler press, reset, save_state, load_state, log, record, record_keys;
// findings.cpp, why.cpp, help.cpp
Handler findings, why, help, quit;
// rebuild.cpp
Handler rebuild;
// native/
Handler stack, blame, registers, code, memory, set;
// proc/
Handler tree, inspect, list;
// ap/
Handler aps;
// event/
Handler event, step_event, back_event;
// battle/
Handler battle;
// name.cpp
Handler name;

}  // namespace procscope::handlers
