#pragma once

#include <optional>
#include <string>

#include "commands/arguments.h"
#include "commands/output/json.h"
#include "debug/breakpoint.h"

namespace procscope {

/// The running event scripts and their variables; empty if none runs.
std::string event_scripts_text(const View& view);
/// `event_scripts`, `event_slots` and the other variables.
Json event_scripts_json(const View& view);

/// Whether the built-in table or the user's raws have an instruction of this name, ignoring case.
bool is_event_code_name(const View& view, std::string_view name);

/// For a stop at an event instruction, as in "Opening+0x24" and "REMU 0x5".
std::pair<std::string, std::string> event_stop_texts(const View& view, const Stop& stop);

/// These two throw Error.
Breakpoint event_slot_watch(const EventEngine& engine, std::uint64_t slot);
Breakpoint event_flag_watch(const EventEngine& engine, std::uint64_t flag);
/// Takes "slot N" or "flag N" if that comes next. Throws Error.
std::optional<Breakpoint> take_event_watch(const View& view, Arguments& arguments);

/// Event Assembler source for the script at `address`. Throws Error.
std::string event_script_source(const View& view, Address address);

}  // namespace procscope
