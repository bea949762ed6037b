#include "mgba-plugin/discovery/routine_choice.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "guest/format.h"
#include "target/gba.h"

namespace procscope::mgba {

namespace {

struct RoutineSite {
  Site site;
  /// Events or findings depend on it, so the user is told if it is doubtful.
  bool traced = false;
};

constexpr std::array<RoutineSite, 11> kRoutineSites = {{
    {Site::ProcInit},
    {Site::ProcStart, true},
    {Site::ProcEnd, true},
    {Site::ProcRun},
    {Site::SleepCallback},
    {Site::ApCreate, true},
    {Site::ApDelete},
    {Site::ApUpdate},
    {Site::ApDisplay, true},
    {Site::ApSwitch, true},
    {Site::ApProcCreate},
}};

/// Whether the ROM holds a Thumb BL to `routine`, or a pointer to it. Always true for a routine in
/// RAM, which cannot be checked.
bool has_caller(const Memory& memory, Address routine) {
  if (gba::is_ram(routine)) return true;
  const auto rom = std::ranges::find(memory.regions(), gba::kRom.start, &Region::start);
  const std::uint8_t* const bytes = rom->bytes.data();
  const std::size_t size = rom->bytes.size();
  const std::uint32_t wanted = routine.value();
  const std::uint32_t start = gba::kRom.start.value();
  for (std::uint32_t offset = 0; offset + 4 <= size; offset += 2) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes + offset, 4);
    if (offset % 4 == 0 && (word & ~1U) == wanted) return true;
    if ((word & 0xF800F800U) != 0xF800F000U) continue;
    // Each half of a BL holds 11 bits of a signed count of halfwords, from the next instruction.
    const std::uint32_t count = (word & 0x7FFU) << 11U | (word >> 16U & 0x7FFU);
    if (start + offset + 4 + 2 * ((count ^ 0x200000U) - 0x200000U) == wanted) return true;
  }
  return false;
}

/// Where the game was seen to do the job of `site`. Null if a compiler has inlined that routine
/// into a caller, because the routine's own address may still be right.
Address found_for(Site site, const Profile& profile, const Sightings& seen) {
  const auto found = seen.found.find(site);
  if (found == seen.found.end()) return {};
  const bool folded = found->second == profile.at(Site::ApUpdate) ||
                      found->second == profile.at(Site::ApProcCreate);
  return folded && profile.at(site) ? Address() : found->second;
}

}  // namespace

std::vector<std::string> choose_routines(Profile& profile, const Profile& plain,
                                         const Sightings& seen, const Memory& memory) {
  const bool unmoved = plain.at(Site::Pool) == profile.at(Site::Pool) &&
                       plain.at(Site::Handlers) == profile.at(Site::Handlers);
  std::vector<std::string> doubts;
  for (const RoutineSite& routine : kRoutineSites) {
    const Site site = routine.site;
    const Location claimed = profile.location(site);
    const Address usual = unmoved ? plain.at(site) : Address();
    if (seen.borne_out.contains({site, claimed.address})) continue;

    std::string doubt;
    if (seen.borne_out.contains({site, usual})) {
      // Hacks have labels of their own that share a name with one of the engine's routines.
      profile.set(site, usual, Origin::Profile);
    } else if (const Address found = found_for(site, profile, seen)) {
      profile.set(site, found, Origin::Discovered);
      if (claimed.address) doubt = fmt::format("the game does that at {}, which is used", found);
    } else if (usual && has_caller(memory, usual)) {
      if (usual == claimed.address) continue;
      profile.set(site, usual, Origin::Profile);
      if (claimed.address) doubt = fmt::format("{} has it at {}, which is used", plain.id, usual);
    } else if (claimed.address &&
               (claimed.address == usual || !has_caller(memory, claimed.address))) {
      profile.set(site, {}, Origin::Unknown);
      doubt = "nothing in the ROM calls it, so its calls cannot be seen";
    }
    if (routine.traced && !doubt.empty()) {
      doubts.push_back(fmt::format("`{}` at {}, from the {}, is doubtful: {}.", to_string(site),
                                   claimed.address, to_string(claimed.origin), doubt));
    }
  }
  return doubts;
}

}  // namespace procscope::mgba
