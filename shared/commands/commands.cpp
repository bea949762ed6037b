#include "commands/commands.h"

#include <fmt/core.h>

#include <algorithm>

#include "commands/handlers.h"
#include "guest/error.h"
#include "guest/text.h"
#include "history/failure.h"

namespace procscope {

namespace {

namespace h = handlers;

// clang-format off
constexpr auto kCommands = std::to_array<Command>({
  {"continue", "c", "[N]", "Run until a breakpoint or a crash, for at most N frames", h::resume},
  {"pause", "", "", "Stop the game", h::pause},
  {"step", "s", "[N]", "Run to the next instruction of any proc", h::step},
  {"next", "n", "[PROC]", "Run to this proc's next instruction, or its end", h::next},
  {"advance", "", "[PROC]", "As next, or with no PROC as step, but pass over repeated waits",
   h::advance},
  {"finish", "", "[PROC]", "Run until this proc ends", h::finish},
  {"frame", "f", "[N]", "Run N frames", h::frame},
  {"until", "u", "WHAT", "Run to an instruction, as in Script+0x10", h::until},
  {"step-event", "", "[N]", "Run to the next instruction of an event script", h::step_event},
  {"back-event", "", "[N]", "Go back to the event instruction before", h::back_event},
  {"back", "", "[N]", "Go back to the instruction before", h::back},
  {"back-frame", "", "[N]", "Go back N frames", h::back_frame},
  {"back-continue", "", "", "Go back to the last breakpoint, watchpoint or finding",
   h::back_continue},
  {"goto", "", "FRAME | present | start|end #ID [FRAME] | finding N",
   "Go to a frame, the newest stop, a lifetime's start or end, or just before a finding", h::go_to},
  {"stepi", "si", "[N]", "Run N CPU instructions", h::stepi},
  {"nexti", "ni", "", "Run one CPU instruction, or all of a call", h::nexti},
  {"backi", "", "[N]", "Go back N CPU instructions", h::backi},
  {"out", "", "", "Run until this routine returns", h::out},
  {"break", "b", "start|end|exec|ap|event WHAT [after N] | finding [KIND] | call WHERE [if CONDITION]",
   "Stop there; WHAT is a symbol, an address or a name, with * as a wildcard", h::set_breakpoint},
  {"watch", "", "PROC FIELD | ap SLOT FIELD | slot|flag N | WHERE",
   "Stop when it changes; FIELD is a name, or an offset and size as in 0x2C:2", h::watch},
  {"breaks", "", "", "List the breakpoints and watchpoints", h::list_breakpoints},
  {"delete", "d", "N", "Remove a breakpoint or watchpoint", h::delete_breakpoint},
  {"disable", "", "N", "Turn a breakpoint or watchpoint off for now", h::disable},
  {"enable", "", "N", "Turn it on again", h::enable},
  {"where", "", "", "Show where the game stands", h::where},
  {"tree", "t", "", "Show the proc trees", h::tree},
  {"ap", "", "[SLOT]", "Show the AP slots in use, or every field of one", h::aps},
  {"event", "", "", "Show the running event scripts, with their slots and flags", h::event},
  {"proc", "p", "[PROC]", "Show every field of a proc: #id, a slot address or a name", h::inspect},
  {"list", "l", "[PROC]", "Show a proc's script", h::list},
  {"why", "", "[PROC]", "Say why the game, or one proc, does not go on", h::why},
  {"stack", "bt", "", "Show the native calls under way, innermost first", h::stack},
  {"registers", "", "", "Show the CPU's registers", h::registers},
  {"code", "", "[WHERE]", "Disassemble, with source; WHERE may be FILE:LINE", h::code},
  {"memory", "x", "WHERE [SIZE]",
   "Show memory; WHERE is an address, Symbol+0x10 or a path such as gGame.units[1].hp", h::memory},
  {"set", "", "WHERE VALUE", "Write memory or a register; replays and recordings repeat it", h::set},
  {"blame", "", "WHERE", "Show the last store to it, and the line that made it", h::blame},
  {"battle", "", "", "Show the fighters and rounds of a battle animation", h::battle},
  {"name", "", "WHERE|#ID TEXT", "Name an address or a proc's script, and keep that beside the ROM",
   h::name},
  {"findings", "", "", "List the bugs found so far", h::findings},
  {"press", "", "BUTTONS", "Hold buttons from the next frame, as in A+Up, or none", h::press},
  {"reset", "", "", "Reset the game", h::reset},
  {"rebuild", "", "[frame]",
   "Replay your input on the new build, to this frame; without \"frame\", a breakpoint stops it",
   h::rebuild},
  {"save-state", "", "FILE", "Write a savestate that mGBA opens too", h::save_state},
  {"load-state", "", "FILE", "Load a savestate of mGBA's", h::load_state},
  {"log", "", "FILE [instructions] [event-scripts] | off", "Log lifetimes to .jsonl, .csv, .txt or .json", h::log},
  {"record", "", "FILE | off", "Keep the whole run in a file for --replay", h::record},
  {"record-keys", "", "FILE | off", "Keep the whole run's buttons in a file for --keys",
   h::record_keys},
  {"help", "?", "[COMMAND]", "List the commands, or explain one", h::help},
  {"quit", "q", "", "Detach and exit", h::quit},
});
// clang-format on

}  // namespace

std::span<const Command> commands() { return kCommands; }

const Command* find_command(std::string_view name) {
  const auto* found = std::ranges::find_if(kCommands, [&](const Command& command) {
    return equal_ignoring_case(command.name, name) ||
           (!name.empty() && equal_ignoring_case(command.alias, name));
  });
  return found != kCommands.end() ? found : nullptr;
}

Request typed(std::string line) {
  const bool is_pause = find_command(trim(line)) == find_command("pause");
  auto call = [line](Debugger& debugger) { return execute(debugger, line); };
  return {std::move(line), std::move(call), is_pause};
}

std::optional<Reply> execute(Debugger& debugger, std::string_view line) {
  try {
    Arguments arguments(line);
    arguments.set_usage("help");
    const Command& command = arguments.command();
    arguments.set_usage(std::string(trim(fmt::format("{} {}", command.name, command.usage))));
    return command.run(debugger, arguments);
  } catch (const std::exception& error) {
    return Reply{Reply::Kind::Failure, failure_text(error)};
  }
}

}  // namespace procscope
