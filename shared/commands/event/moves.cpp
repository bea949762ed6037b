// Stepping through event scripts, and watching their variables.

#include <algorithm>

#include "commands/event/events.h"
#include "commands/handlers.h"
#include "debug/event/goals.h"
#include "engines/event/state.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// Hackers write slot 12 as 0xC, C or sC.
std::uint64_t take_event_slot(Arguments& arguments) {
  std::string word = lower_case(arguments.word("a slot"));
  if (word.starts_with('s')) word.erase(0, 1);
  return parse_number(word.size() == 1 ? "0x" + word : word).value_or(EventEngine::kSlots);
}

}  // namespace

bool is_event_code_name(const View& view, std::string_view name) {
  const auto has_name = [&](const EventCode& code) { return equal_ignoring_case(code.name, name); };
  return std::ranges::any_of(retail_event_codes(EventGame::Fe8), has_name) ||
         std::ranges::any_of(view.event_scripts.raws(), has_name);
}

std::pair<std::string, std::string> event_stop_texts(const View& view, const Stop& stop) {
  const Guest guest = view.guest();
  const EventEngine* engine = view.event_scripts.engine();
  const Address script =
      engine != nullptr ? decode_event_proc({guest, *engine}, stop.proc).script : Address();
  return {event_place(guest, script, stop.event_at),
          view.event_scripts.describe(guest, stop.event_at)};
}

Breakpoint event_slot_watch(const EventEngine& engine, std::uint64_t slot) {
  if (!engine.is_fe8()) throw Error("Only FE8's event scripts have slots.");
  if (slot >= EventEngine::kSlots) throw Error("The event slots are 0x0 to 0xD.");
  if (!engine.slots)
    throw Error("The event slots were not found. Pass --symbols with gEventSlots.");
  return {.kind = Breakpoint::Kind::Watch,
          .what = fmt::format("slot 0x{:X}", slot),
          .range = {engine.slots + static_cast<std::uint32_t>(slot) * 4, 4}};
}

Breakpoint event_flag_watch(const EventEngine& engine, std::uint64_t flag) {
  const auto bit =
      event_flag_bit(engine, static_cast<std::uint32_t>(std::min<std::uint64_t>(flag, 0xFFFF)));
  if (!bit && (!engine.chapter_flags || !engine.permanent_flags)) {
    throw Error(
        "The flags were not found. Pass --symbols with gChapterFlagBits and gPermanentFlagBits.");
  }
  if (!bit) {
    throw Error(fmt::format("The game has no flag 0x{:X}. It has 0x1 to 0x28, and 0x65 to {}.",
                            flag, engine.is_fe8() ? "0x12C" : "0xA4"));
  }
  return {.kind = Breakpoint::Kind::Watch,
          .what = fmt::format("flag 0x{:X}", flag),
          .range = {bit->byte, 1},
          .bit = bit->mask};
}

std::optional<Breakpoint> take_event_watch(const View& view, Arguments& arguments) {
  Arguments rest = arguments;
  const bool slot = rest.accept("slot");
  if (!slot && !rest.accept("flag")) return std::nullopt;
  // A proc may be called Slot or Flag, and then a field follows.
  const auto is_called_so = [&](const Proc& proc) {
    return equal_ignoring_case(proc.name.value_or(""), slot ? "slot" : "flag");
  };
  if (std::ranges::any_of(view.snapshot.procs, is_called_so)) return std::nullopt;

  arguments = rest;
  const auto engine = find_event_engine(view.guest());
  if (!engine) throw Error("This game has no event engine that procscope knows.");
  return slot ? event_slot_watch(*engine, take_event_slot(arguments))
              : event_flag_watch(*engine, arguments.number("a flag"));
}

handlers::Result handlers::step_event(Debugger& debugger, Arguments& arguments) {
  const std::uint64_t count = arguments.count();
  arguments.finish();
  require_event_hooks(debugger.run());
  debugger.pursue(any_event_instruction(), count);
  return std::nullopt;
}

handlers::Result handlers::back_event(Debugger& debugger, Arguments& arguments) {
  const std::uint64_t count = arguments.count();
  arguments.finish();
  require_event_hooks(debugger.run());
  debugger.back_to(any_event_instruction(), count);
  return std::nullopt;
}

}  // namespace procscope
