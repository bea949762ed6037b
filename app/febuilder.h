#pragma once

#include <filesystem>
#include <string>

namespace procscope {

/// FEBuilderGBA's folder. Returns `given` and remembers it for later runs. If `given` is empty,
/// returns the remembered folder, or an empty path. Throws Error if `given` is not FEBuilderGBA's.
std::filesystem::path febuilder_folder(const std::string& given);

}  // namespace procscope
