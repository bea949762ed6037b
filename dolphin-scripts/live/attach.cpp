#include <fmt/core.h>

#include <algorithm>

#include "dolphin-scripts/dolphin.h"
#include "dolphin-scripts/live/guest_ram.h"
#include "dolphin-scripts/live/live_target.h"

namespace procscope {

namespace {

RunningDolphin look_at(int pid) {
  RunningDolphin dolphin{.pid = pid};
  try {
    if (const auto shared = platform::open_shared_ram(pid, kDolphinRamSize, false)) {
      const Memory memory(std::endian::big, {GuestRam(shared).region()});
      dolphin.has_game = has_booted(memory);
      dolphin.game_id = game_id(memory);
    }
  } catch (const Error& error) {
    dolphin.problem = error.what();
  }
  return dolphin;
}

}  // namespace

std::vector<RunningDolphin> find_dolphins() {
  const std::vector<int> pids = platform::dolphin_processes();
  std::vector<RunningDolphin> dolphins(pids.size());
  std::ranges::transform(pids, dolphins.begin(), look_at);
  return dolphins;
}

int choose_dolphin(std::span<const RunningDolphin> dolphins) {
  std::vector<int> playing;
  std::string choices;
  for (const RunningDolphin& dolphin : dolphins) {
    if (!dolphin.has_game) continue;
    playing.push_back(dolphin.pid);
    choices += fmt::format("{}dolphin:{} ({})", choices.empty() ? "" : ", ", dolphin.pid,
                           dolphin.game_id.empty() ? "no game id" : dolphin.game_id);
  }
  if (playing.size() == 1) return playing.front();
  if (playing.size() > 1) {
    throw Error(
        fmt::format("{} Dolphins are running games. Name one: {}.", playing.size(), choices));
  }
  if (dolphins.empty()) {
    throw DolphinNotReady(
        "no Dolphin is running. Start the game in Dolphin, or give procscope its file, or try "
        "demo:gc.");
  }
  // No Dolphin has a game. Return one anyway: attaching to it gives the error that says why.
  const auto own = std::ranges::find(dolphins, "", &RunningDolphin::problem);
  return own != dolphins.end() ? own->pid : dolphins.front().pid;
}

std::unique_ptr<Target> attach_dolphin(std::optional<int> pid, bool read_only,
                                       const TargetOptions& options) {
  pid = pid ? platform::behind_wrapper(*pid) : choose_dolphin(find_dolphins());
  try {
    return open_live_target(*pid, read_only, options);
  } catch (const DolphinNotReady&) {
    const std::vector<int> pids = platform::dolphin_processes();
    if (std::ranges::count(pids, *pid) != 0 || look_at(*pid).has_game) throw;
    throw Error(
        fmt::format("process {} is not Dolphin. Plain `dolphin` finds the one that runs.", *pid));
  }
}

}  // namespace procscope
