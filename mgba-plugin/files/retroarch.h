#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "guest/memory.h"

namespace procscope::mgba {

/// The emulator's own savestate inside one of RetroArch's, compressed or not. Empty if `file` is
/// not RetroArch's. Throws Error if it is damaged.
std::optional<Bytes> unwrap_retroarch_state(std::span<const std::uint8_t> file);

}  // namespace procscope::mgba
