// The commands on native code, for a window to call. Each throws Error.
#pragma once

#include "debug/reply.h"

namespace procscope {

Reply stack_reply(Debugger& debugger);
Reply blame_reply(Debugger& debugger, AddressRange range);
Reply set_memory(Debugger& debugger, const Place& place, std::int64_t value);

}  // namespace procscope
