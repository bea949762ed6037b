#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "target/target.h"

namespace procscope {

/// Where the Lua script listens, on loopback, unless that port is taken.
constexpr std::uint16_t kStockMgbaPort = 8866;

/// The text of procscope.lua, which users load in mGBA's scripting window.
std::string_view stock_mgba_script();

/// Attaches to a stock mGBA that runs that script. Its events come from a snapshot a frame, so it
/// is not exact. Throws Error if nothing answers, or if the game has no proc engine.
std::unique_ptr<Target> open_stock_mgba(std::uint16_t port, const TargetOptions& target = {});

}  // namespace procscope
