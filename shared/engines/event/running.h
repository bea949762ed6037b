#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engines/event/trail.h"
#include "engines/event/waits.h"
#include "engines/proc/waits.h"

namespace procscope {

/// All that can be said of one event script at one moment.
struct RunningEvent {
  /// It points into the snapshot.
  const Proc* proc = nullptr;
  EventEngine engine;
  EventScript script;
  EventWait wait;
  /// As in "runs the event script at Opening+0x24, where ENUN waits for E_MuCtr (#41)".
  std::string clause;

  /// The address of the instruction that it is carrying out.
  Address at() const { return wait.instruction ? wait.instruction->address : script.cursor; }
};

/// Nothing unless `proc` runs an event script. `trail` may be empty. It only adds when the wait
/// began, any error that was seen, and the user's names for instructions.
std::optional<RunningEvent> running_event(const WaitContext& context, const EventTrail& trail,
                                          const Proc& proc);
std::vector<RunningEvent> running_events(const WaitContext& context, const EventTrail& trail);

}  // namespace procscope
