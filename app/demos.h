#pragma once

#include <span>

#include "guest/embedded_file.h"

namespace procscope {

/// The built-in games, named as targets are, with an extension: "demo:gba.elf",
/// "demo:gba/orphan.elf", "demo:gc.dol" and "demo:gc.elf".
std::span<const EmbeddedFile> demo_files();
/// Their source files, named as their debug information names them: "demo/gba/game/main.c".
std::span<const EmbeddedFile> demo_sources();

}  // namespace procscope
