#include "dolphin-scripts/engine.h"

#include <algorithm>
#include <thread>

#include "decode/discovery.h"
#include "decode/profile_file.h"
#include "dolphin-scripts/dolphin.h"
#include "dolphin-scripts/fe10.h"
#include "dolphin-scripts/live/guest_ram.h"
#include "dolphin-scripts/live/routines.h"
#include "guest/format.h"

namespace procscope {

namespace {

bool is_confirmed(const Memory& memory, const Profile& profile) {
  return verify(settled_copy(memory, profile), profile).kind == Verdict::Kind::Confirmed;
}

std::optional<Profile> search(const Memory& memory, const Profile& profile) {
  // The search needs the pool and its free list to agree. In about one copy in fifteen of a running
  // game they do not: memory changed during the copy, or a start or an end was half done.
  constexpr int kTries = 8;
  for (int attempt = 0; attempt < kTries; ++attempt) {
    const auto bytes = memory.bytes(kMem1.start, kMem1.size);
    const Memory still(std::endian::big,
                       {Region::owning(kMem1.start, {bytes.begin(), bytes.end()})});
    auto found = discover(still, profile);
    if (found && found->at(Site::Roots) && is_confirmed(memory, *found)) return found;
  }
  return std::nullopt;
}

Profile completed(const Memory& memory, const Profile& profile) {
  return is_fe10(profile) ? with_checked_fe10_table(memory, profile)
                          : with_routines(memory, profile);
}

}  // namespace

Profile find_engine(const Memory& memory, const TargetOptions& options, const std::string& source) {
  const std::string id = game_id(memory);
  const std::optional<Profile> known =
      options.profile ? options.profile : profile_for_game_code(id);
  if (known && known->engine != "fe9" && !is_fe10(*known)) {
    throw Error(
        fmt::format("{}: the profile {} is not for a GameCube game. Leave --game out, or "
                    "give FE9U.",
                    source, known->id));
  }
  const Profile profile = with_symbols(
      known ? *known : builtin_profile(is_fe10_id(id) ? "fe10" : "fe9"), *options.symbols);
  if (profile.at(Site::Roots) && profile.at(Site::Registry) && is_confirmed(memory, profile)) {
    return completed(memory, profile);
  }
  if (const auto found = search(memory, profile)) return completed(memory, *found);

  const std::string game = id.empty() ? "a game with no id" : id;
  if (!known) {
    throw DolphinNotReady(
        fmt::format("{} holds {}, in which there is no Fire Emblem proc engine. "
                    "Use Path of Radiance or Radiant Dawn, once it has booted.",
                    source, game));
  }
  const std::string why = verify(memory, profile).why;
  throw DolphinNotReady(
      fmt::format("{} holds {}, but {}{}a search found no proc engine. If the game is still "
                  "booting, try again; if a hack changes the engine, pass --symbols or --game.",
                  source, game, why, why.empty() ? "" : ", and "));
}

Memory settled_copy(const Memory& live, const Profile& profile) {
  constexpr int kTries = 20;
  const std::vector<AddressRange> ranges = profile.engine_ranges();
  for (int attempt = 1;; ++attempt) {
    Memory copy = live.frozen(ranges);
    const bool settled = std::ranges::all_of(ranges, [&](const AddressRange& range) {
      return std::ranges::equal(copy.bytes(range.start, range.size),
                                live.bytes(range.start, range.size));
    });
    if (settled || attempt == kTries) return copy;
    std::this_thread::yield();
  }
}

}  // namespace procscope
