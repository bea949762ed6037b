// The `event` command, and event scripts in `show` and `disasm`.

#include <algorithm>

#include "commands/event/events.h"
#include "commands/handlers.h"
#include "commands/output/table.h"
#include "decode/source_text.h"
#include "engines/event/running.h"
#include "engines/event/source.h"
#include "engines/proc/wording.h"
#include "guest/error.h"
#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

std::string hex_list(const std::vector<std::uint32_t>& values) {
  std::string text;
  for (const std::uint32_t value : values)
    text += fmt::format("{}0x{:X}", text.empty() ? "" : " ", value);
  return text.empty() ? "none" : text;
}

/// The values that are not zero, with their indexes, as in "2=0x5 C=0x1".
std::string indexed_list(const std::vector<std::uint32_t>& values) {
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (values[i] != 0) text += fmt::format("{}{:X}=0x{:X}", text.empty() ? "" : " ", i, values[i]);
  }
  return text.empty() ? "all 0" : text;
}

std::string variables_text(const EventGuest& game) {
  const EventEngine& engine = game.engine;
  const EventVariables variables = decode_event_variables(game);
  Rows rows;
  const auto add = [&](const char* name, Address address, const std::string& text) {
    rows.push_back({name, address ? text : "not found; pass --symbols FILE"});
  };
  if (engine.is_fe8()) {
    add("slots", engine.slots, indexed_list(variables.slots));
    add("queue", engine.queue, hex_list(variables.queue));
    add("counters", engine.counters, indexed_list(variables.counters));
  }
  add("flags set", engine.chapter_flags, hex_list(variables.flags));
  for (const Address script : variables.waiting) {
    rows.push_back({"runs later", printable(game.guest.symbols.describe(script))});
  }
  return table_text(rows);
}

std::string event_listing_text(const EventGuest& game, const RunningEvent& event) {
  constexpr std::ptrdiff_t kLinesAround = 4;
  const auto listing = decode_event_script(game, event.script.script, event.at());
  const auto current = std::ranges::find(listing, event.at(), &EventInstruction::address);
  if (current == listing.end()) return {};
  Rows rows;
  for (auto line = current - std::min(kLinesAround, current - listing.begin());
       line != listing.end() && line - current <= kLinesAround; ++line) {
    const EventCode* code = code_of(game, *line);
    rows.push_back({line == current ? "=>" : "",
                    event_place(game.guest, event.script.script, line->address),
                    describe(game, *line), code != nullptr ? code->effect : ""});
  }
  return table_text(rows);
}

Json event_instruction_json(const EventGuest& game, Address script, Address at) {
  return {{"address", json_of(at)},
          {"text", describe_event_instruction_at(game, at)},
          {"place", event_place(game.guest, script, at)},
          {"script", json_of(script)}};
}

Json running_event_json(const View& view, const RunningEvent& event) {
  constexpr std::array<std::string_view, 5> kWaitKinds = {"nothing", "time", "player", "game",
                                                          "forever"};
  const Guest guest = view.guest();
  const EventGuest game{guest, event.engine, view.event_scripts.raws()};
  const EventScript& script = event.script;
  const EventWait& wait = event.wait;
  return {{"proc", json_of(script.proc)},
          {"id", event.proc->id != 0 ? Json(event.proc->id) : Json()},
          {"script", json_of(script.script)},
          {"symbol", symbol_json(view, script.script)},
          {"first_script", json_of(script.first)},
          {"current", event_instruction_json(game, script.script, event.at())},
          {"calls", array_of(script.calls,
                             [&](const EventCall& call) {
                               return event_instruction_json(game, call.script, call.at);
                             })},
          {"waits",
           wait.instruction ? mnemonic(game, *wait.instruction) + " " + wait.text : event.clause},
          {"waits_for", kWaitKinds[static_cast<std::size_t>(wait.kind)]},
          {"waits_on", array_of(wait.on, [](const Proc* proc) { return json_of(proc->address); })},
          {"bits", script.bits},
          {"skipping", script.skipping()}};
}

}  // namespace

std::string event_scripts_text(const View& view) {
  const Guest guest = view.guest();
  const std::vector<RunningEvent> events = running_events(view.waits(guest), view.event_scripts);
  std::string text;
  for (const RunningEvent& event : events) {
    text +=
        fmt::format("{} {}.\n{}\n", mention(guest, *event.proc), event.clause,
                    event_listing_text({guest, event.engine, view.event_scripts.raws()}, event));
  }
  return events.empty() ? "" : text + variables_text({guest, events[0].engine});
}

Json event_scripts_json(const View& view) {
  const Guest guest = view.guest();
  const std::vector<RunningEvent> events = running_events(view.waits(guest), view.event_scripts);
  const EventEngine engine =
      events.empty() ? find_event_engine(guest).value_or(EventEngine()) : events[0].engine;
  const EventVariables variables = decode_event_variables({guest, engine});
  const auto if_found = [](Address address, const Json& values) {
    return address ? values : Json();
  };
  return {{"event_scripts",
           array_of(events,
                    [&](const RunningEvent& event) { return running_event_json(view, event); })},
          {"event_slots", if_found(engine.slots, variables.slots)},
          {"event_queue", if_found(engine.queue, variables.queue)},
          {"event_counters", if_found(engine.counters, variables.counters)},
          {"event_flags", if_found(engine.chapter_flags, variables.flags)},
          {"events_waiting",
           if_found(engine.waiting_events,
                    array_of(variables.waiting, [](Address script) { return json_of(script); }))}};
}

std::string event_script_source(const View& view, Address address) {
  const Guest guest = view.guest();
  auto engine = find_event_engine(guest);
  // FE8's instructions contain their sizes, so they can be read even if the engine was not found.
  if (!engine && guest.profile.id.starts_with("FE8")) engine.emplace();
  if (!engine || (!engine->is_fe8() && !engine->low.start)) {
    throw Error("This game has no event engine that procscope knows: that of FE6, FE7 or FE8.");
  }
  return event_source({guest, *engine, view.event_scripts.raws()},
                      whole_address(guest.memory, address));
}

handlers::Result handlers::event(Debugger& debugger, Arguments& arguments) {
  arguments.finish();
  const auto view = debugger.view();
  const Guest guest = view->guest();
  std::string text = event_scripts_text(*view);
  if (text.empty()) {
    const auto engine = find_event_engine(guest);
    text = "No event script is running.\n" + (engine ? variables_text({guest, *engine}) : "");
  }
  return result(text, event_scripts_json(*view));
}

}  // namespace procscope
