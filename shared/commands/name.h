#pragma once

#include <string>

#include "debug/debugger.h"
#include "debug/reply.h"

namespace procscope {

/// Does the work of the `name` command. The window calls it too.
Reply name_address(Debugger& debugger, Address address, const std::string& text);

}  // namespace procscope
