#pragma once

#include <filesystem>

#include "decode/sprite_sheet.h"

namespace procscope {

/// Keeps the palette's order, with colour 0 transparent. 16 colours take 4 bits a pixel.
/// Throws Error, having changed nothing.
void write_indexed_png(const std::filesystem::path& path, const IndexedImage& image);

}  // namespace procscope
