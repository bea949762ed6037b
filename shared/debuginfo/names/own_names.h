// The file that `name` writes: a no$gba list, which the user may also edit.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "guest/symbols.h"

namespace procscope {

/// NAME.names.sym, beside NAME.gba. No build writes a file of that name.
std::filesystem::path own_names_path(const std::filesystem::path& game);

/// The symbol as it will be read back from that file, so without a Thumb bit. Throws Error if the
/// name or the address cannot be stored there.
Symbol own_name(Address address, std::string_view text);

/// The file's `contents`, with `symbol` in place of any line for its address. Every other line
/// stays as it is. Empty contents get a heading.
std::string with_own_name(std::string_view contents, const Symbol& symbol);

}  // namespace procscope
