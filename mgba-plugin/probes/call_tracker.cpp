#include "mgba-plugin/probes/call_tracker.h"

#include <algorithm>

#include "mgba-plugin/machine/libmgba.h"
#include "mgba-plugin/probes/tracer.h"
#include "target/gba.h"

namespace procscope::mgba {

namespace {

/// Only runaway recursion or a corrupt stack gets this deep.
constexpr std::size_t kDeepestCall = 1024;

}  // namespace

CallTracker::CallTracker(Tracer& tracer, const Machine& machine, Taps& taps,
                         const EventQueue& events)
    : tracer_(tracer),
      memory_(machine.memory()),
      cpu_(machine.cpu()),
      taps_(taps),
      events_(events) {
  taps_.mark_branch(Owner::Calls, gba::kInterruptVector);
}

void CallTracker::restore(const State& state) {
  calls_ = state;
  for (const Call& call : calls_) taps_.mark_branch(Owner::Calls, call.return_address);
}

bool CallTracker::push(Call call) {
  call.return_address = Address(reg(cpu_, ARM_LR) & ~1U);
  call.stack_pointer = reg(cpu_, ARM_SP);
  call.entered = events_.now().clock;
  // A call whose part of the stack is in use again has ended without a normal return.
  while (const Call* top = innermost()) {
    const bool left = top->stack_pointer < call.stack_pointer ||
                      (top->stack_pointer == call.stack_pointer && top->kind == call.kind);
    if (top->kind == Call::Kind::Interrupt || !left) break;
    pop(false);
  }
  if (calls_.size() >= kDeepestCall) return false;
  calls_.push_back(call);
  taps_.mark_branch(Owner::Calls, call.return_address);
  return true;
}

void CallTracker::pop(bool by_return) {
  const Call call = calls_.back();
  calls_.pop_back();
  tracer_.call_ended(call, by_return);
}

Address CallTracker::caller() const {
  const Call* top = innermost();
  if (top != nullptr && top->kind == Call::Kind::Wrapper &&
      reg(cpu_, ARM_SP) <= top->stack_pointer) {
    return top->caller;
  }
  const std::uint32_t link = reg(cpu_, ARM_LR);
  const Address after(link & ~1U);
  if (!memory_.contains(after - 4, 4)) return {};
  // In Thumb, BL is two halfwords. Hacks also call with its second half alone.
  const bool thumb = (link & 1U) != 0;
  const bool long_branch = (memory_.u16(after - 4).value_or(0) & 0xF800U) == 0xF000U;
  return after - (thumb && !long_branch ? 2 : 4);
}

bool CallTracker::branched(Address target) {
  if (returned(target)) return true;
  if (target == gba::kInterruptVector && cpu_.privilegeMode == MODE_IRQ) {
    interrupted();
    return true;
  }
  // Old marks are kept, since most are soon needed again. A mark is removed only when it causes a
  // useless report like this one.
  const auto needs_mark = [&](const Call& call) {
    return Taps::share_a_mark(call.return_address, target);
  };
  if (!Taps::share_a_mark(gba::kInterruptVector, target) &&
      std::ranges::none_of(calls_, needs_mark)) {
    taps_.unmark_branch(Owner::Calls, target);
  }
  return false;
}

bool CallTracker::returned(Address target) {
  // A tail call returns for its caller too, so the outermost match counts.
  const std::size_t depth = calls_.size();
  std::size_t remaining = depth;
  for (std::size_t i = depth; i-- > 0;) {
    const Call& call = calls_[i];
    const bool interrupt = call.kind == Call::Kind::Interrupt;
    if (call.return_address == target &&
        (interrupt ? stack_pointer(cpu_, BANK_IRQ) : reg(cpu_, ARM_SP)) >= call.stack_pointer) {
      remaining = i;
    }
    if (interrupt) break;
  }
  while (calls_.size() > remaining) pop(calls_.size() == remaining + 1);
  return remaining != depth;
}

void CallTracker::interrupted() {
  const Call interrupt{.kind = Call::Kind::Interrupt,
                       .return_address = Address(reg(cpu_, ARM_LR) - 4),
                       .stack_pointer = reg(cpu_, ARM_SP),
                       .entered = events_.now().clock};
  const auto abandoned = std::ranges::find_if(calls_, [&](const Call& call) {
    return call.kind == Call::Kind::Interrupt && call.stack_pointer <= interrupt.stack_pointer;
  });
  for (auto count = calls_.end() - abandoned; count > 0; --count) pop(false);
  if (calls_.size() >= kDeepestCall) return;

  calls_.push_back(interrupt);
  taps_.mark_branch(Owner::Calls, interrupt.return_address);
  tracer_.interrupt_began();
}

}  // namespace procscope::mgba
