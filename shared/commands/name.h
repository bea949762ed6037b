#pragma once

#include <string>

#include "debug/debugger.h"
#include "debug/reply.h"

namespace procscope {

/// What `name` does, for the window too.
Reply name_address(Debugger& debugger, Address address, const std::string& text);

}  // namespace procscope
