#include "app/event/raws.h"

#include <spdlog/spdlog.h>

#include "guest/text.h"

namespace procscope {

void add_raws(Game& game, std::filesystem::path folder, const std::filesystem::path& rom) {
  if (folder.empty() && !rom.empty()) {
    folder = find_raws_folder(rom.has_parent_path() ? rom.parent_path() : ".");
  }
  if (folder.empty()) return;
  auto raws = std::make_shared<Raws>(load_raws(folder));
  for (const std::string& problem : raws->problems) {
    spdlog::warn("{} That raws file was left out.", printable(problem));
  }
  game.run.raws = std::move(raws);
}

}  // namespace procscope
