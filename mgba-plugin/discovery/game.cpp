#include "mgba-plugin/discovery/game.h"

#include "decode/discovery.h"
#include "decode/profile_file.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"
#include "target/gba.h"

namespace procscope::mgba {

namespace {

std::string_view game_code(const Memory& memory) {
  return as_text(memory.bytes(gba::kGameCode.start, gba::kGameCode.size));
}

template <typename Which>
void forget(Profile& profile, Which which) {
  for (std::size_t i = 0; i < kSiteCount; ++i) {
    const auto site = static_cast<Site>(i);
    if (which(site)) profile.set(site, {}, Origin::Unknown);
  }
}

}  // namespace

Profile game_profile(const Memory& memory, const TargetOptions& options) {
  std::optional<Profile> profile = options.profile;
  if (!profile) profile = profile_for_game_code(game_code(memory));
  if (!profile) {
    profile = builtin_profile("gba");
    profile->game_code = printable(game_code(memory));
  }
  if (profile->engine != "gba") {
    throw Error(
        fmt::format("{} is not a profile for a GBA game. Leave out --game, or name one "
                    "such as FE8U.",
                    profile->id));
  }
  return *profile;
}

Profile expected_profile(const Memory& memory, const TargetOptions& options) {
  return with_symbols(game_profile(memory, options), *options.symbols);
}

std::optional<Profile> located_profile(const Memory& memory, Profile expected) {
  const Address handlers = expected.at(Site::Handlers);
  if (handlers && !is_handler_table(memory, expected, handlers)) {
    // A build from source can move the code and leave the pool where it was.
    forget(expected, [&](Site site) {
      return site == Site::Handlers || site == Site::ApArray ||
             gba::kRom.contains(expected.at(site));
    });
  }
  if (!memory.contains(expected.at(Site::ApArray), expected.ap_array().size)) {
    expected.set(Site::ApArray, {}, Origin::Unknown);
  }

  const auto confirmed = [&](const Profile& profile) {
    return profile.at(Site::Roots) && verify(memory, profile).kind == Verdict::Kind::Confirmed;
  };
  if (confirmed(expected) && expected.at(Site::ApArray)) return expected;
  auto found = discover(memory, expected);
  if (found && confirmed(*found)) return found;
  if (confirmed(expected)) return expected;
  if (!found) return std::nullopt;

  // The symbols may be those of an older build.
  forget(expected, [](Site) { return true; });
  found = discover(memory, expected);
  return found && confirmed(*found) ? found : std::nullopt;
}

void throw_no_engine(std::string_view name, const Memory& memory, const Profile& expected,
                     Frame frames) {
  if (!expected.at(Site::Pool)) {
    throw Error(
        fmt::format("{}: found no proc engine in this game (code {}) after {}. procscope is "
                    "for FE6, FE7, FE8 and their hacks; if this is one, pass --symbols or "
                    "--game.",
                    name, printable(game_code(memory)), counted(frames, "frame")));
  }
  throw Error(
      fmt::format("{}: found no proc engine after {}, neither that of {} ({}) nor a moved one. "
                  "If the hack moves it, pass --symbols with its .elf.",
                  name, counted(frames, "frame"), expected.id, verify(memory, expected).why));
}

}  // namespace procscope::mgba
