// The Debugger's handling of a game that runs by itself, in another emulator.

#include <fmt/core.h>

#include <thread>

#include "debug/debugger.h"
#include "guest/error.h"

namespace procscope {

void Debugger::note_gap(const Event& event) {
  if (event.kind != EventKind::Gap || run_.capabilities().driven) return;
  gap_note_ = fmt::format("the procs have new ids, because {}", event.why);
}

bool Debugger::catch_up() {
  if (moving() || run_.closed() || !run_.target().changed_by_itself()) return false;

  bool attached = false;
  const Run::Watcher until_attached = [&](const Event& event) {
    note_gap(event);
    attached |= event.kind == EventKind::Attached;
    return attached;
  };
  while (!attached && !run_.closed()) run_.advance(until_attached);
  announced_ = Address();
  held_ = true;

  if (run_.closed()) {
    stop_here(StopKind::Ended, "the game is gone: the emulator has stopped it, or has exited");
    return true;
  }
  // The user did not ask for this stop and may miss it, so the next stop repeats the note.
  const std::string note = gap_note_;
  stop_here(StopKind::Interrupt);
  gap_note_ = note;
  return true;
}

void Debugger::require_hooks() {
  const auto lacks_hooks = [this] {
    return run_.capabilities().runs && !run_.capabilities().exact && !run_.closed();
  };
  if (!lacks_hooks()) return;
  if (run_.target().hook_problem().empty()) {
    throw Error(
        "Stepping needs hooks, which a cartridge has, and Dolphin without --read-only. "
        "\"frame\" and \"continue\" work here.");
  }
  // A game that was unpaused just now needs a moment to answer.
  interrupt();
  constexpr int kLooks = 50;
  for (int look = 0; look < kLooks; ++look) {
    catch_up();
    if (!lacks_hooks()) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  throw Error("Stepping needs hooks. " + run_.target().hook_problem());
}

}  // namespace procscope
