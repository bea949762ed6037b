#include "overlay/moves.h"

#include <fmt/core.h>

#include <algorithm>

#include "guest/format.h"

namespace procscope::ui {
namespace {

/// Always with an offset, since a script's name alone means any of its instructions.
std::string instruction_argument(const SymbolTable& symbols, Address instruction) {
  const Symbol* symbol = symbols.containing(instruction);
  if (symbol == nullptr || symbols.find(symbol->name) != symbol) return to_string(instruction);
  return quote_argument(fmt::format("{}+0x{:X}", symbol->name, instruction - symbol->address));
}

}  // namespace

bool is_running(const View& view) { return can_move(view) && !view.stop; }

bool can_move(const View& view) { return view.capabilities.runs && !view.closed; }

bool is_run_or_pause(const Command& command) { return command.name == "continue"; }

std::string button_help(const Command& command) {
  if (is_run_or_pause(command)) return "Run until a breakpoint, or pause";
  constexpr std::string_view kCount = "N frames";
  std::string help(command.help);
  const std::size_t count = help.find(kCount);
  return count == std::string::npos ? help : help.replace(count, kCount.size(), "one frame");
}

void press(const PanelContext& context, const Command& command) {
  const Proc* proc = context.selected_proc();
  if (is_run_or_pause(command) && is_running(context.view)) {
    context.send("pause");
  } else if (proc != nullptr && command.usage.find("PROC") != std::string_view::npos) {
    context.send(fmt::format("{} {}", command.name, argument_for(*proc)));
  } else {
    context.send(std::string(command.name));
  }
}

std::string argument_for(const Proc& proc) {
  return proc.id != 0 ? fmt::format("#{}", proc.id) : to_string(proc.address);
}

const Breakpoint* breakpoint_at(const View& view, Address instruction) {
  const auto found = std::ranges::find_if(view.breakpoints, [&](const Breakpoint& breakpoint) {
    return breakpoint.kind == Breakpoint::Kind::Exec && breakpoint.range.start == instruction;
  });
  return found != view.breakpoints.end() ? &*found : nullptr;
}

void toggle_breakpoint(const PanelContext& context, Address instruction) {
  if (const Breakpoint* breakpoint = breakpoint_at(context.view, instruction)) {
    context.send(fmt::format("delete {}", breakpoint->number));
  } else {
    context.send("break exec " + instruction_argument(context.guest.symbols, instruction));
  }
}

void run_to(const PanelContext& context, Address instruction) {
  context.send("until " + instruction_argument(context.guest.symbols, instruction));
}

Address selected_instruction(const PanelContext& context) {
  if (const auto& place = context.selection.script) return place->at ? place->at : place->script;
  const Proc* proc = context.selected_proc();
  return proc != nullptr && proc->current ? proc->current->address : Address();
}

}  // namespace procscope::ui
