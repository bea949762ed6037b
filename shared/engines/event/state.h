#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engines/event/instruction.h"

namespace procscope {

/// A CALL that has not returned.
struct EventCall {
  /// The script that made it, and the instruction there.
  Address script, at;
  bool operator==(const EventCall&) const = default;
};

/// The fields of a proc that runs an event script. They are stale until its Proc_Start returns.
struct EventScript {
  Address proc;
  /// The script that it began with, and the one that it is in now.
  Address first, script;
  Address cursor;
  /// Runs each frame instead of the script, if it is set.
  Address callback;
  /// The state bits, or "evbits".
  std::uint32_t bits = 0;
  /// The frames that are left of a STAL.
  std::int32_t timer = 0;
  /// The innermost first.
  std::vector<EventCall> calls;

  /// Only FE8 has the rest.
  std::uint32_t type = 0, text_mode = 0;
  /// The entry of a LOAD's list that comes next.
  Address unit_to_load;
  bool in_battle = false;

  /// True for a cutscene, a cutscene's epilogue, and an event of the gameplay type.
  bool locks_game() const { return type == 1 || type == 2 || type == 5; }
  bool skipping() const { return (bits & 4U) != 0; }
};

EventScript decode_event_proc(const EventGuest& game, Address proc);

/// As in "Shared+0x8, called by Opening+0x24", for the instruction at `at`.
std::string place_and_callers(const Guest& guest, const EventScript& event, Address at);

/// What all event scripts share. A part is empty if the engine lacks it, or it was not found.
struct EventVariables {
  std::vector<std::uint32_t> slots;
  /// Slot D gives the length, up to the size of the queue.
  std::vector<std::uint32_t> queue;
  std::vector<std::uint32_t> counters;
  /// The numbers of the flags that are set.
  std::vector<std::uint32_t> flags;
  /// Scripts that start when the running one ends.
  std::vector<Address> waiting;
};

EventVariables decode_event_variables(const EventGuest& game);

/// As the script would read it: slot 0 is zero, and the index is not checked.
std::optional<std::uint32_t> event_slot(const EventGuest& game, std::uint32_t index);

struct FlagBit {
  Address byte;
  std::uint8_t mask = 0;
};
/// Nothing unless `flag` is in one of the two retail ranges, and that range's array was found.
std::optional<FlagBit> event_flag_bit(const EventEngine& engine, std::uint32_t flag);
bool is_retail_flag(std::uint32_t flag);

}  // namespace procscope
