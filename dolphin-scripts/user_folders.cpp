#include "dolphin-scripts/dolphin.h"
#include "platform/dolphin.h"

namespace procscope {

namespace fs = std::filesystem;

std::vector<fs::path> dolphin_symbol_maps(std::string_view game_id, std::optional<int> pid) {
  std::vector<fs::path> maps;
  for (const fs::path& folder : platform::dolphin_user_folders(pid)) {
    const fs::path map = folder / "Maps" / (std::string(game_id) + ".map");
    if (std::error_code error; fs::is_regular_file(map, error)) maps.push_back(map);
  }
  return maps;
}

}  // namespace procscope
