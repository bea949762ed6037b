// The Debugger's work on native code.

#include "debug/cpu_goals.h"
#include "debug/debugger.h"

namespace procscope {

Cpu& Debugger::halt_cpu() {
  if (!run_.has_cpu_history()) {
    throw Error(
        run_.target().cpu() == nullptr
            ? "Only a cartridge in the embedded mGBA has a CPU to look at. \"memory\" works here."
            : "That replays the past, and needs a --history above 0.");
  }
  interrupt();
  return *run_.target().cpu();
}

void Debugger::step_cpu(std::uint64_t count) {
  halt_cpu();
  pursue(next_cpu_instruction(run_, StepOver::Nothing), count);
}

void Debugger::step_in_game() {
  halt_cpu();
  pursue(next_cpu_instruction(run_, StepOver::InterruptsAndBios));
}

void Debugger::next_cpu() {
  halt_cpu();
  pursue(next_cpu_instruction(run_, StepOver::AllCalls));
}

void Debugger::step_out() {
  const Stack calls = stack();
  if (calls.size() < 2) throw Error("No caller of this routine is known.");
  pursue(return_to(calls[1]));
}

void Debugger::back_cpu(std::uint64_t count) {
  halt_cpu();
  travel([&](History& history) { return history.back_to(any_cpu_instruction(), count); });
}

void Debugger::go_to(Position position) {
  halt_cpu();
  travel([&](History& /*history*/) {
    run_.seek(position);
    return stop_before(StopKind::Step, run_.position(), run_);
  });
}

Stack Debugger::stack() {
  halt_cpu();
  return stack_at(run_, run_.position());
}

std::optional<Blame> Debugger::blame(AddressRange range) {
  halt_cpu();
  return procscope::blame(run_, range, run_.position());
}

void Debugger::poke(Poke poke) {
  halt_cpu();
  run_.poke(std::move(poke));
  forget_future();
  stop(stop_);
}

Why Debugger::why(const Proc* proc) {
  const auto now = view();
  const Guest guest = now->guest();
  return explain_why(run_, now->findings, now->waits(guest), proc);
}

bool Debugger::before_instruction(Position position, const Registers& registers) {
  // After a seek, the next instruction is reported for the first time. The game is already stopped
  // there, so ignore it.
  if (!move_ || position <= stop_.position) return false;
  auto hit = move_->heeds_breakpoints ? breakpoints_.hit(position, registers, run_) : std::nullopt;
  const auto& wanted = move_->goal.at_instruction;
  if (hit) {
    arriving_ = std::move(hit);
  } else if (auto reached = wanted ? wanted(position, registers, run_) : std::nullopt) {
    count_towards_goal(*std::move(reached));
  }
  return arriving_.has_value();
}

}  // namespace procscope
