#pragma once

#include <cstdint>
#include <span>

#include "guest/memory.h"

namespace procscope::mgba {

/// `rom` with a UPS, BPS or IPS patch applied. Throws Error if the patch is damaged or, where its
/// format can tell, made for another ROM.
///
/// mGBA's patcher will not do: it cuts a ROM to 16 MiB for IPS, and gives no reason for a failure.
Bytes apply_patch(std::span<const std::uint8_t> rom, std::span<const std::uint8_t> patch);

}  // namespace procscope::mgba
