// Names for a retail GBA game that need no set-up. See docs/symbols.md.
#pragma once

#include <filesystem>
#include <vector>

#include "debuginfo/symbol_file.h"

namespace procscope {

/// Whether this is a FEBuilderGBA's folder, by its lists.
bool is_febuilder_folder(const std::filesystem::path& folder);

/// Our own few names, and then the lists that lie under the ROM's folder or in FEBuilderGBA's, with
/// the best last. Each one's `source` says how it was found. There are none unless `rom` is a
/// release that we know, with its proc engine where that release has it.
///
/// `path` is the ROM's file, or empty. `febuilder` is a folder to use if the ROM is not inside one.
/// A list that cannot be read adds a sentence to `problems`.
std::vector<SymbolFile> retail_names(const Memory& rom, const std::filesystem::path& path,
                                     const std::filesystem::path& febuilder,
                                     std::vector<std::string>& problems);

}  // namespace procscope
