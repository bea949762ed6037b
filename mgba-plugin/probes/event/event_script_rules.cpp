#include "mgba-plugin/probes/event/event_script_rules.h"

#include <algorithm>
#include <utility>

#include "mgba-plugin/machine/libmgba.h"

namespace procscope::mgba {

void EventScriptRules::restore(const State& state) {
  state_ = state;
  for (const Address target : state_.targets) taps_.mark_branch(Owner::EventScripts, target);
  if (state_.handler) taps_.mark_branch(Owner::EventScripts, state_.handler->return_address);
}

void EventScriptRules::proc_started(Address proc, Address script) {
  const auto engine = event_engine_of(guest_, script);
  if (!engine || !engine->low.start) return;
  std::erase_if(state_.runners, [&](const State::Runner& runner) { return runner.proc == proc; });
  state_.runners.push_back({proc, script});
  state_.game = engine->game;
  const std::uint32_t fe8_codes = engine->high.start ? 0x100 : 0x80;
  state_.targets.resize(engine->is_fe8() ? fe8_codes : engine->low.entries);
  for (std::uint32_t code = 0; code < state_.targets.size(); ++code) {
    const Address handler = guest_.memory.pointer(engine->entry_of(code));
    state_.targets[code] = guest_.profile.code_address(handler);
    taps_.mark_branch(Owner::EventScripts, state_.targets[code]);
  }
}

void EventScriptRules::forget_ended() {
  std::erase_if(state_.runners, [&](const State::Runner& runner) {
    return guest_.profile.proc.script.pointer(guest_.memory, runner.proc) != runner.script;
  });
  if (state_.runners.empty()) state_.targets.clear();
}

void EventScriptRules::branched(Address target) {
  forget_ended();
  // Marks are kept after the last event ends. Each is removed when it next causes a useless report.
  if (state_.runners.empty() && !state_.handler)
    return taps_.unmark_branch(Owner::EventScripts, target);
  const auto runner =
      std::ranges::find(state_.runners, Address(reg(cpu_, 0)), &State::Runner::proc);
  if (runner == state_.runners.end()) return;
  // A handler may call another handler, or a copy of itself that a hack has kept.
  if (state_.handler && reg(cpu_, ARM_SP) < state_.handler->stack_pointer) return;

  const Memory& memory = guest_.memory;
  const bool fe8 = state_.game == EventGame::Fe8;
  const Address cursor = memory.pointer(runner->proc + (fe8 ? 0x38 : 0x30));
  // FE6 steps past an instruction's code before it calls the handler.
  const Address at = state_.game == EventGame::Fe6 ? cursor - 4 : cursor;
  const auto code = fe8 ? memory.read(at + 1, 1) : memory.read(at, 2);
  if (!code || *code >= state_.targets.size() || state_.targets[*code] != target) return;

  const Address return_address(reg(cpu_, ARM_LR) & ~1U);
  state_.handler = {runner->proc, at, return_address, reg(cpu_, ARM_SP)};
  taps_.mark_branch(Owner::EventScripts, return_address);
  events_.emit({.kind = kEventScriptStep,
                .proc = runner->proc,
                .address = at,
                .value = std::exchange(runner->last, at) == at ? 1U : 0U});
}

void EventScriptRules::check_return(Address target) {
  if (!state_.handler || state_.handler->return_address != target ||
      reg(cpu_, ARM_SP) < state_.handler->stack_pointer) {
    return;
  }
  const State::Handler handler = *state_.handler;
  state_.handler.reset();
  events_.emit({.kind = kEventScriptResult,
                .proc = handler.proc,
                .address = handler.instruction,
                .value = reg(cpu_, 0) & 0xFFU});
}

}  // namespace procscope::mgba
