#include "overlay/moves.h"

#include <fmt/core.h>

#include <algorithm>

#include "commands/commands.h"
#include "debug/debugger.h"
#include "guest/format.h"

namespace procscope::ui {
namespace {

/// Always with an offset, since a script's name alone means any of its instructions.
std::string instruction_argument(const SymbolTable& symbols, Address instruction) {
  const Symbol* symbol = symbols.containing(instruction);
  if (symbol == nullptr || symbols.find(symbol->name) != symbol) return to_string(instruction);
  return fmt::format("{}+0x{:X}", symbol->name, instruction - symbol->address);
}

constexpr MoveButton kMoveButtons[] = {
    {"Run", "F5", "Run until a breakpoint, or pause",
     [](const PanelContext& context) {
       return can_pause(context) ? request::pause() : request::resume();
     }},
    {"Step", "F11", "Run to the next instruction of any proc",
     [](const PanelContext&) { return request::call("step", &Debugger::step, 1U); }},
    {"Next", "F10", "Run to this proc's next instruction, or its end",
     [](const PanelContext& context) { return request::next(context.selected_proc()); }},
    {"Advance", "F3", "As Step, but pass over instructions that are only waiting again",
     [](const PanelContext&) { return request::advance(nullptr); }},
    {"Finish", "Shift+F11", "Run until this proc ends",
     [](const PanelContext& context) { return request::finish(context.selected_proc()); }},
    {"Frame", "F8", "Run one frame",
     [](const PanelContext&) { return request::call("frame", &Debugger::resume, Frame{1}); }},
    {"Back", "Shift+F10", "Go back to the instruction before",
     [](const PanelContext&) { return request::call("back", &Debugger::back, 1U); }},
    {"Back frame", "Shift+F8", "Go back one frame",
     [](const PanelContext&) { return request::call("back-frame", &Debugger::back_frames, 1U); }},
    {"Run back", "Shift+F5", "Go back to the last breakpoint, watchpoint or finding",
     [](const PanelContext&) {
       return request::call("back-continue", &Debugger::back_to_breakpoint);
     }},
};

}  // namespace

bool is_running(const View& view) { return can_move(view) && !view.stop; }

bool can_move(const View& view) { return view.capabilities.runs && !view.closed; }

bool can_pause(const PanelContext& context) {
  return is_running(context.view) || context.searching;
}

std::span<const MoveButton> move_buttons() { return kMoveButtons; }

const Breakpoint* breakpoint_at(const View& view, Address instruction) {
  const auto found = std::ranges::find_if(view.breakpoints, [&](const Breakpoint& breakpoint) {
    return breakpoint.kind == Breakpoint::Kind::Exec && breakpoint.range.start == instruction;
  });
  return found != view.breakpoints.end() ? &*found : nullptr;
}

void toggle_breakpoint(const PanelContext& context, Address instruction) {
  if (const Breakpoint* breakpoint = breakpoint_at(context.view, instruction)) {
    context.send(request::remove_breakpoint(*breakpoint));
  } else {
    context.send(request::add_breakpoint(
        {.kind = Breakpoint::Kind::Exec,
         .what = instruction_argument(context.guest.symbols, instruction)}));
  }
}

void run_to(const PanelContext& context, Address instruction) {
  const std::string what = instruction_argument(context.guest.symbols, instruction);
  context.send(request::call("until " + quote_argument(what), &Debugger::until, what));
}

Address selected_instruction(const Selection& selection, const View& view) {
  if (const auto& place = selection.script) return place->at ? place->at : place->script;
  const Proc* proc = selection.proc_in(view);
  return proc != nullptr && proc->current ? proc->current->address : Address();
}

}  // namespace procscope::ui
