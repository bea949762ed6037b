#pragma once

#include <filesystem>

#include "app/game.h"

namespace procscope {

/// Reads the raws in `folder`, or if that is empty those near `rom`. A broken file is a warning.
/// Throws Error if `folder` is given and is none.
void add_raws(Game& game, std::filesystem::path folder, const std::filesystem::path& rom);

}  // namespace procscope
