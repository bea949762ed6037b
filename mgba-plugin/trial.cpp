#include "mgba-plugin/trial.h"

#include <spdlog/spdlog.h>

#include <algorithm>

#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"
#include "mgba-plugin/explorer.h"
#include "mgba-plugin/game.h"
#include "mgba-plugin/gba.h"
#include "mgba-plugin/tracer.h"

namespace procscope::mgba {

namespace {

/// The games start their first proc within a second.
constexpr Frame kTrialFrames = 300;
/// A search of RAM costs more than a frame does.
constexpr Frame kFramesBetweenSearches = 10;

/// The engine's variables, and the AP array if that comes into use in time.
std::optional<Profile> find_variables(Machine& machine, const Profile& expected) {
  std::optional<Profile> found;
  for (Frame frame = 1; frame <= kTrialFrames; ++frame) {
    machine.run();
    if (frame % kFramesBetweenSearches != 0) continue;
    if (auto better = located_profile(machine.memory(), found.value_or(expected))) found = better;
    if (found && found->at(Site::ApArray)) break;
  }
  return found;
}

/// Whether the first proc starts and runs the way that `profile` says. A hack that adds opcodes
/// leaves the old handler table in place, unused, so looking at memory is not enough.
bool traces_a_start(Machine& machine, const Profile& profile) {
  struct FirstStart : EventSink {
    bool on_event(const Event& event) override {
      caller = event.caller;
      return true;
    }
    Address caller;
  } sink;
  Outlet outlet(machine);
  Tracer tracer(machine, profile, outlet);
  tracer.set_interest({.events = {EventKind::Start}});
  outlet.open(sink);
  for (Frame frame = 0; frame < kTrialFrames && !outlet.stopped(); ++frame) machine.run();
  return static_cast<bool>(sink.caller);
}

void check_length(std::string_view name, const Media& media, const Profile& expected) {
  const Address handlers = expected.at(Site::Handlers);
  if (!gba::kRom.contains(handlers) || handlers - gba::kRom.start < media.rom->size()) return;
  throw Error(
      fmt::format("{}: no proc runs, and the ROM seems to be cut short: it is {}, and {} "
                  "has its engine's table at {}, past the end. Copy or build it again.",
                  name, counted(media.rom->size(), "byte"), expected.id, handlers));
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
    check_length(name, media, expected);
    throw_no_engine(name, machine.memory(), expected, kTrialFrames);
  }

  const auto known = [&](Site site) { return static_cast<bool>(found->at(site)); };
  machine.restore(power_on);
  if (!std::ranges::all_of(std::array{Site::Handlers, Site::ProcEnd, Site::ApArray}, known) ||
      !traces_a_start(machine, *found)) {
    machine.restore(power_on);
    explore(machine, *found, kTrialFrames);
  }
  if (!known(Site::Handlers)) {
    check_length(name, media, expected);
    throw Error(
        fmt::format("{}: there is a proc pool at {}, but no proc ran an instruction in {}. "
                    "Pass --symbols, or a profile with `handlers` as --game.",
                    name, found->at(Site::Pool), counted(kTrialFrames, "frame")));
  }
  if (options.profile && expected.at(Site::Pool) &&
      expected.at(Site::Pool) != found->at(Site::Pool)) {
    spdlog::warn(
        "{}: the proc pool is at {}, not at {} as the profile {} says. Using what was found.", name,
        found->at(Site::Pool), expected.at(Site::Pool), expected.id);
  }
  return *found;
}

}  // namespace procscope::mgba
