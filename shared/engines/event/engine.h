#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "decode/guest.h"

namespace procscope {

/// Which game's instruction set an engine has. FE7J numbers its codes differently from FE7U.
enum class EventGame : std::uint8_t { Fe6, Fe7, Fe7j, Fe8 };
/// As Event Assembler spells it: "FE6", "FE7", "FE7J" or "FE8".
std::string_view to_string(EventGame game);

/// Where a game keeps its event engine. An address is null if it could not be found.
struct EventEngine {
  struct Table {
    Address start;
    std::uint32_t entries = 0;
  };

  static constexpr std::uint32_t kSlots = 14, kQueueLengthSlot = 0xD;
  static constexpr std::uint32_t kQueueWords = 30, kCallDepth = 8, kWaitingEvents = 16;

  EventGame game = EventGame::Fe8;
  /// The handlers of the codes from 00, and in FE8 of those from 80.
  Table low, high;
  /// Only FE8 has these.
  Address slots, queue, counters, call_stack, waiting_events;
  Address chapter_flags, permanent_flags;
  /// Its proc script is at FE8U's address, so the procs that it waits for have FE8U's addresses
  /// too.
  bool retail_fe8u = false;

  bool is_fe8() const { return game == EventGame::Fe8; }
  /// The word that the engine loads as the handler of `code`, even if that is past its table.
  Address entry_of(std::uint32_t code) const;
  /// Whether that word is part of the table, and points to code.
  bool has_handler(const Memory& memory, std::uint32_t code) const;
};

/// Whether procs with this script run event scripts. They have no name, so this checks the script's
/// instructions. It is fast for any other script.
bool is_event_proc_script(const Guest& guest, Address script);

/// The engine of such a script. This reads the constants of the engine's routines, so it follows a
/// table that a hack has replaced, and needs no symbols. It takes tens of microseconds.
std::optional<EventEngine> event_engine_of(const Guest& guest, Address script);

/// The same when no event is running. It searches the whole ROM if the engine has moved.
std::optional<EventEngine> find_event_engine(const Guest& guest);

}  // namespace procscope
