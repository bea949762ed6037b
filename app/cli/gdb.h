#pragma once

#include <cstdint>
#include <memory>

#include "platform/socket.h"

namespace procscope {

/// Opens the port for GDB, and says so on standard error. Throws Error.
std::unique_ptr<platform::Listener> listen_for_gdb(std::uint16_t port);

}  // namespace procscope
