#pragma once

#include <string>

#include "debug/reply.h"

namespace procscope {

/// The command that sets the breakpoint again in another run. Empty for a watch.
std::string to_command(const Breakpoint& breakpoint);

/// Whether the breakpoint's name matches nothing yet. The proc may start later, or it may be a
/// typo.
bool is_doubtful(const View& view, const Breakpoint& breakpoint);

// These throw Error.

/// `base` is the address of a live proc or an AP slot. `field` is a name, or an offset as in
/// "0x2C:2".
Breakpoint watch_of(const View& view, Address base, const std::string& field);
/// A watch on any memory.
Breakpoint watch_of(const View& view, std::string_view where);
Reply add_breakpoint(Debugger& debugger, Breakpoint breakpoint);
Reply remove_breakpoint(Debugger& debugger, std::uint64_t number);
Reply enable_breakpoint(Debugger& debugger, std::uint64_t number, bool enabled);

}  // namespace procscope
