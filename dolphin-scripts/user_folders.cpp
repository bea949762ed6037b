#include <algorithm>

#include "dolphin-scripts/dolphin.h"
#include "dolphin-scripts/system.h"

namespace procscope {

namespace {

namespace fs = std::filesystem;

/// What follows `prefix` in the last of `words` that begins with it.
std::string after(const std::vector<std::string>& words, std::string_view prefix) {
  std::string rest;
  for (const std::string& word : words) {
    if (word.starts_with(prefix)) rest = word.substr(prefix.size());
  }
  return rest;
}

std::string user_option(const std::vector<std::string>& arguments) {
  const auto option = std::ranges::find_if(
      arguments, [](const std::string& word) { return word == "-u" || word == "--user"; });
  return arguments.end() - option > 1 ? option[1] : after(arguments, "--user=");
}

/// In the order that Dolphin prefers them. A Flatpak's own process has XDG_DATA_HOME set for it.
std::vector<fs::path> user_folders(std::optional<int> pid) {
  const system::Invocation process = system::invocation_of(pid);
  const auto variable = [&](const std::string& name) {
    return after(process.environment, name + "=");
  };
  for (const std::string& chosen :
       {pid ? user_option(process.arguments) : "", variable("DOLPHIN_EMU_USERPATH")}) {
    if (!chosen.empty()) return {process.working_folder / chosen};
  }

  const fs::path home = variable("HOME");
  const fs::path data = variable("XDG_DATA_HOME");
  std::vector<fs::path> folders = {home / ".dolphin-emu",
                                   (data.empty() ? home / ".local/share" : data) / "dolphin-emu"};
  if (!pid) folders.push_back(home / ".var/app/org.DolphinEmu.dolphin-emu/data/dolphin-emu");
  return folders;
}

}  // namespace

std::vector<fs::path> dolphin_symbol_maps(std::string_view game_id, std::optional<int> pid) {
  std::vector<fs::path> maps;
  for (const fs::path& folder : user_folders(pid)) {
    const fs::path map = folder / "Maps" / (std::string(game_id) + ".map");
    if (std::error_code error; fs::is_regular_file(map, error)) maps.push_back(map);
  }
  return maps;
}

}  // namespace procscope
