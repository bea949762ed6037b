#pragma once

#include <string>

#include "debug/reply.h"

namespace procscope {

/// The command that sets it again in another run; empty for a watch, which ends with its proc.
std::string to_command(const Breakpoint& breakpoint);

/// These two throw Error.
Reply add_breakpoint(Debugger& debugger, Breakpoint breakpoint);
Reply remove_breakpoint(Debugger& debugger, std::uint64_t number);

}  // namespace procscope
