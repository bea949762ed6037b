#pragma once

#include <filesystem>

#include "app/game.h"

namespace procscope {

/// Reads the raws in `folder`. If `folder` is empty, looks for raws near `rom`. A broken file gives
/// a warning. Throws Error if `folder` is given and is not a folder.
void add_raws(Game& game, std::filesystem::path folder, const std::filesystem::path& rom);

}  // namespace procscope
