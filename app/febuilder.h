#pragma once

#include <filesystem>
#include <string>

namespace procscope {

/// FEBuilderGBA's folder: the `given` one, which is then remembered, or else the remembered one, or
/// else empty. Throws Error if `given` is no such folder.
std::filesystem::path febuilder_folder(const std::string& given);

}  // namespace procscope
