#include "formats/file_types.h"

#include <fmt/core.h>

#include <map>

#include "guest/text.h"

namespace procscope {

namespace {

const std::map<std::string, FileType>& types_by_extension() {
  static const auto table = [] {
    std::map<std::string, FileType> types;
    const auto add = [&](FileType type, std::initializer_list<const char*> extensions) {
      for (const char* extension : extensions) types[extension] = type;
    };
    add(FileType::Cartridge, {".gba", ".agb", ".elf", ".zip"});
    add(FileType::Disc, {".iso", ".gcm", ".gcz", ".ciso", ".rvz", ".wia", ".wbfs", ".tgc", ".dol"});
    add(FileType::DolphinDump, {".raw", ".sav"});
    add(FileType::SavedLog, {".jsonl"});
    add(FileType::Companion, {".srm", ".gci", ".ups", ".bps", ".ips", ".sym", ".map", ".toml"});
    for (int slot = 0; slot < 100; ++slot)
      types[fmt::format(".s{:02}", slot)] = FileType::DolphinDump;
    for (int slot = 0; slot < 10; ++slot) types[fmt::format(".ss{}", slot)] = FileType::MgbaState;
    return types;
  }();
  return table;
}

}  // namespace

FileType file_type(const std::filesystem::path& path) {
  const auto found = types_by_extension().find(lower_case(path.extension().string()));
  return found != types_by_extension().end() ? found->second : FileType::Unknown;
}

std::vector<std::string> target_extensions() {
  std::vector<std::string> extensions;
  for (const auto& [extension, type] : types_by_extension()) {
    if (type != FileType::MgbaState && type != FileType::Companion) extensions.push_back(extension);
  }
  return extensions;
}

}  // namespace procscope
