#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace procscope {

/// What a file's extension says that it is.
enum class FileType : std::uint8_t {
  Unknown,
  /// A ROM, a program or an archive that the embedded mGBA runs.
  Cartridge,
  /// A disc or a program that Dolphin runs.
  Disc,
  /// A RAM dump or a savestate of Dolphin's. A battery save has one of the same extensions.
  DolphinDump,
  SavedLog,
  MgbaState,
  /// A save, a patch, a symbol file or a profile.
  Companion,
};

FileType file_type(const std::filesystem::path& path);

/// The extensions of all that can be opened as a target, in lower case and with their dots.
std::vector<std::string> target_extensions();

}  // namespace procscope
