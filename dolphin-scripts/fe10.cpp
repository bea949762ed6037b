#include "dolphin-scripts/fe10.h"

#include <spdlog/spdlog.h>

namespace procscope {

Profile with_checked_fe10_table(const Memory& memory, Profile profile) {
  const Address table = memory.pointer(profile.at(Site::Registry));
  const auto rises_to = [&](std::uint32_t id) {
    const Address handler = memory.pointer(table + 4 * id);
    return handler > memory.pointer(table + 4 * (id - 1)) && memory.contains(handler);
  };
  std::uint32_t& count = profile.instructions.dictionaries.front();
  std::uint32_t rising = 1;
  while (rising <= count && rises_to(rising)) ++rising;

  spdlog::warn(
      "Radiant Dawn's procs are unverified: nobody has checked them on a disc.{}",
      rising < count ? " Its table is not as expected, so instructions have no names." : "");
  if (rising < count) profile.instructions.opcodes.clear();
  // One more handler follows FE9's last, and is probably the next instruction.
  if (rising > count) ++count;
  return profile;
}

}  // namespace procscope
