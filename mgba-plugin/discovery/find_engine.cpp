#include "mgba-plugin/discovery/find_engine.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "decode/ap_array.h"
#include "decode/discovery.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"
#include "mgba-plugin/discovery/explorer.h"
#include "mgba-plugin/discovery/game.h"
#include "mgba-plugin/discovery/routine_choice.h"
#include "mgba-plugin/probes/tracer.h"
#include "target/gba.h"

namespace procscope::mgba {

namespace {

/// The games start their first proc within a second.
constexpr Frame kSearchFrames = 300;
/// A search of RAM takes longer than emulating a frame.
constexpr Frame kFramesBetweenSearches = 10;

/// The engine's variables, and the AP array if that comes into use in time.
std::optional<Profile> find_variables(Machine& machine, const Profile& expected) {
  std::optional<Profile> found;
  for (Frame frame = 1; frame <= kSearchFrames; ++frame) {
    machine.run();
    if (frame % kFramesBetweenSearches != 0 && !machine.has_crashed()) continue;
    if (auto better = located_profile(machine.memory(), found.value_or(expected))) found = better;
    if (machine.has_crashed() || (found && found->at(Site::ApArray))) break;
  }
  return found;
}

/// Whether the first proc starts and runs the way that `profile` says. That confirms the profile
/// even if the game then corrupts the engine's variables before any search has seen them intact.
bool traces_a_start(Machine& machine, const Profile& profile) {
  const Memory& memory = machine.memory();
  if (!profile.at(Site::Roots) || !memory.contains(profile.at(Site::Pool), profile.pool().size) ||
      !is_handler_table(memory, profile, profile.at(Site::Handlers))) {
    return false;
  }
  struct FirstStart : EventSink {
    bool on_event(const Event& event) override {
      caller = event.caller;
      return true;
    }
    Address caller;
  } sink;
  EventQueue events(machine);
  const SymbolTable no_symbols;
  Tracer tracer(machine, profile, no_symbols, events);
  tracer.set_interest({.events = {EventKind::Start}});
  events.open(sink);
  for (Frame frame = 0; frame < kSearchFrames; ++frame) {
    if (!machine.run() || events.stopped() || machine.has_crashed()) break;
  }
  return static_cast<bool>(sink.caller);
}

/// An array that is cleared in the same way as the AP array may turn out to hold something else.
void forget_false_aps(const Memory& memory, Profile& profile) {
  const auto discovered = [&](Site site) {
    return profile.location(site).origin == Origin::Discovered;
  };
  if (!discovered(Site::ApArray) || is_ap_array(memory, profile, profile.at(Site::ApArray))) return;
  for (const Site site : {Site::ApArray, Site::ApCreate, Site::ApDisplay, Site::ApSwitch}) {
    if (discovered(site)) profile.set(site, {}, Origin::Unknown);
  }
}

/// Watches the game from `power_on`, and corrects the addresses of the AP array and the handler
/// table. A hack that adds opcodes leaves the old table in place, unused, so looking at memory is
/// not enough.
Sightings watch_game(Machine& machine, const Bytes& power_on, Profile& profile,
                     const Profile& plain) {
  Sightings seen;
  // Corrects `site` if the game was seen to use only another address. Returns whether it did so.
  const auto correct = [&](Site site) {
    if (!seen.found.contains(site) || seen.borne_out.contains({site, profile.at(site)}))
      return false;
    profile.set(site, seen.found.at(site), Origin::Discovered);
    return true;
  };
  machine.restore(power_on);
  seen = explore(machine, profile, plain, kSearchFrames);
  const bool had_aps = static_cast<bool>(profile.at(Site::ApArray));
  const bool aps_in_use = had_aps && seen.found.contains(Site::ApCreate);
  if (!aps_in_use && correct(Site::ApArray) && had_aps) {
    // The AP routines are recognised by what they do to the array. Its address was wrong, so
    // explore again.
    machine.restore(power_on);
    seen = explore(machine, profile, plain, kSearchFrames);
  }
  correct(Site::Handlers);
  return seen;
}

/// Throws if there is a simpler reason than a moved engine why no proc runs.
void check_health(std::string_view name, const Machine& machine, const Profile& expected) {
  const Address handlers = expected.at(Site::Handlers);
  if (gba::kRom.contains(handlers) && !machine.memory().contains(handlers)) {
    throw Error(
        fmt::format("{}: no proc runs, and the ROM seems to be cut short: it ends before {}, "
                    "where {} has its engine's table. Copy or build it again.",
                    name, handlers, expected.id));
  }
  if (machine.has_crashed()) {
    throw Error(
        fmt::format("{}: the game crashes before any proc runs: it jumps to where there is "
                    "no memory. The ROM may be damaged, cut short or wrongly patched.",
                    name));
  }
}

}  // namespace

Profile find_engine(std::string_view name, const Media& media, const Memory& start,
                    const TargetOptions& options) {
  const Profile expected = expected_profile(start, options);
  Machine machine(media);
  const Bytes power_on = machine.state();

  std::optional<Profile> found = find_variables(machine, expected);
  if (!found || !found->at(Site::ApArray)) {
    if (auto better = located_profile(start, found.value_or(expected))) found = better;
  }
  if (!found) {
    Machine again(media);
    if (traces_a_start(again, expected)) found = expected;
  }
  if (!found) {
    check_health(name, machine, expected);
    throw_no_engine(name, machine.memory(), expected, kSearchFrames);
  }

  const Profile plain = game_profile(start, options);
  const Sightings seen = watch_game(machine, power_on, *found, plain);
  const std::vector<std::string> doubts = choose_routines(*found, plain, seen, machine.memory());
  forget_false_aps(machine.memory(), *found);
  if (!found->at(Site::Handlers)) {
    check_health(name, machine, expected);
    throw Error(
        fmt::format("{}: there is a proc pool at {}, but no proc ran an instruction in {}. "
                    "Pass --symbols, or a profile with `handlers` as --game.",
                    name, found->at(Site::Pool), counted(kSearchFrames, "frame")));
  }
  for (const std::string& doubt : doubts) spdlog::warn("{}: {}", name, doubt);
  for (const Site site : {Site::Pool, Site::Handlers, Site::ApArray}) {
    const auto& [address, origin, names] = expected.location(site);
    if (!address || !found->at(site) || address == found->at(site) ||
        (origin != Origin::Symbol && !options.profile)) {
      continue;
    }
    spdlog::warn("{}: `{}` is at {}, not at {} as {}. Are they from another build?", name,
                 to_string(site), found->at(site), address,
                 origin == Origin::Symbol ? "the symbols say" : "the profile's addresses say");
    break;
  }
  return *found;
}

}  // namespace procscope::mgba
