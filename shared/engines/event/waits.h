#pragma once

#include <string>
#include <vector>

#include "decode/snapshot.h"
#include "engines/event/state.h"

namespace procscope {

/// What an event script waits for, as one snapshot shows it.
struct EventWait {
  enum class Kind : std::uint8_t {
    /// It is starting, ending or ready to go on.
    Nothing,
    /// A number of frames.
    Time,
    /// A key, or a screen that the player has to leave. This never counts as stuck.
    Player,
    /// Something else in the game. `on` has its procs, if they are known.
    Game,
    /// What it waits for will never come.
    Forever,
  };

  Kind kind = Kind::Nothing;
  /// The instruction that it is carrying out, which is often the one before its cursor.
  std::optional<EventInstruction> instruction;
  /// The procs that it waits for. They point into the snapshot.
  std::vector<const Proc*> on;
  /// As in "waits for E_MuCtr (#41)", to follow the instruction. It ends with the first of `on`, if
  /// there is one, so that ", which ..." can follow.
  std::string text;
};

EventWait event_wait(const EventGuest& game, const Snapshot& snapshot, const Proc& proc,
                     const EventScript& event);

/// As in "runs the event script at Opening+0x24, where ENUN waits for E_MuCtr (#41)", to follow the
/// proc's name. `since` comes after "where".
std::string event_clause(const EventGuest& game, const EventScript& event, const EventWait& wait,
                         std::string_view since = {});

}  // namespace procscope
