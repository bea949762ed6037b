// What branches mean: dispatches, calls of the engine's routines, interrupts, and their returns.

#include <algorithm>
#include <utility>

#include "mgba-plugin/machine/gba.h"
#include "mgba-plugin/machine/libmgba.h"
#include "mgba-plugin/probes/tracer.h"

namespace procscope::mgba {

namespace {

using Kind = Tracer::Call::Kind;

/// Only a stack that has run wild gets this deep.
constexpr std::size_t kDeepestCall = 1024;

std::uint32_t interrupt_stack_pointer(const ARMCore& cpu) {
  return cpu.privilegeMode == MODE_IRQ
             ? reg(cpu, ARM_SP)
             : static_cast<std::uint32_t>(cpu.bankedRegisters[BANK_IRQ][0]);
}

/// The last routine that a short Thumb routine calls before it returns; null if none is seen.
Address last_call_in(const Memory& memory, Address routine) {
  constexpr std::uint32_t kReach = 0x80;
  constexpr std::uint32_t kSign = 0x400000;
  Address called;
  for (Address at = routine; at != routine + kReach; at = at + 2) {
    const std::uint32_t first = memory.u16(at).value_or(0);
    const std::uint32_t second = memory.u16(at + 2).value_or(0);
    // BX, or a POP of the program counter.
    if ((first & 0xFF80U) == 0x4700U || (first & 0xFF00U) == 0xBD00U) return called;
    if ((first & 0xF800U) != 0xF000U || (second & 0xF800U) != 0xF800U) continue;
    const std::uint32_t offset = (first & 0x7FFU) << 12U | (second & 0x7FFU) << 1U;
    called = at + 4 + ((offset ^ kSign) - kSign);
  }
  return {};
}

}  // namespace

void Tracer::branched(Address target) {
  if (!outlet_.is_open() || returned(target)) return;
  // A callback can itself be one of the routines, as in REPEAT(Proc_End).
  const bool began_turn = dispatched(target);
  for (const Routine& routine : routines_) {
    if (routine.address == target) return (this->*routine.entered)();
  }
  if (std::ranges::find(wrappers_, target) != wrappers_.end()) return on_wrapper_call();
  if (began_turn) return;
  // Marks are left behind, since most are soon needed again, until one gets in the way.
  bool needed = false;
  each_awaited([&](Address awaited) { needed |= Taps::share_a_mark(awaited, target); });
  if (!needed) taps_.unmark_branch(target);
}

bool Tracer::returned(Address target) {
  // A tail call returns for its caller too, so the outermost match counts.
  const std::size_t depth = state_.calls.size();
  std::size_t remaining = depth;
  for (std::size_t i = depth; i-- > 0;) {
    const Call& call = state_.calls[i];
    const bool interrupt = call.kind == Kind::Interrupt;
    if (call.return_address == target &&
        (interrupt ? interrupt_stack_pointer(cpu_) : reg(cpu_, ARM_SP)) >= call.stack_pointer) {
      remaining = i;
    }
    if (interrupt) break;
  }
  if (remaining == depth) return false;

  // A handler returns whether the script goes on.
  if (const auto slot = state_.calls[remaining].slot; slot && (reg(cpu_, 0) & 0xFFU) != 0) {
    check_cursor(Address(field(*slot, profile_.proc.cursor)));
  }
  while (state_.calls.size() > remaining) pop();
  return true;
}

bool Tracer::dispatched(Address target) {
  const Pending& pending = state_.pending;
  const Address proc(reg(cpu_, 0));
  if (target == pending.handler && pending.has_handler) {
    if (const auto slot = profile_.slot_of(proc)) {
      begin_instruction(*slot);
      return true;
    }
  }
  if (!proc) return false;
  for (const Pending::Callback& callback : pending.callbacks) {
    if (callback.routine != target || callback.proc != proc) continue;
    if (state_.any_wiped) settle();
    if (begin_turn()) outlet_.emit({.kind = EventKind::Callback, .proc = proc, .address = target});
    return true;
  }
  return false;
}

void Tracer::begin_instruction(std::uint32_t slot) {
  const ProcLayout& layout = profile_.proc;
  const Address proc = profile_.slot_address(slot);
  const Address script(field(slot, layout.script));
  const Address cursor(field(slot, layout.cursor));
  const bool asked_for = script == state_.pending.script && script == cursor;
  const Address caller = asked_for ? state_.pending.start_caller : Address();
  if (state_.any_wiped) settle();

  // A start is reported here because only now are the parent and cursor the new proc's own.
  if (script && (asked_for || !state_.slots[slot].alive)) {
    // A slot that was on the free list twice is handed out while it is in use.
    if (state_.slots[slot].alive) report_end(slot);
    state_.slots[slot] = {.alive = true, .lock = lock_of(slot)};
    outlet_.emit({.kind = EventKind::Start,
                  .proc = proc,
                  .address = script,
                  .value = field(slot, layout.parent),
                  .caller = caller});
  }
  if (!begin_turn()) return;
  state_.calls.back().slot = slot;
  outlet_.emit({.kind = EventKind::Instruction, .proc = proc, .address = cursor});
}

bool Tracer::begin_turn() {
  if (state_.pending.new_ap) report_new_ap();
  state_.pending = {};
  if (state_.wild_cursor) {
    state_.wild_cursor = false;
    choose_extras();
  }
  return push(Kind::Turn);
}

bool Tracer::push(Kind kind) {
  // Calls whose part of the stack is in use again were left by some other way than a return.
  const std::uint32_t stack_pointer = reg(cpu_, ARM_SP);
  while (!state_.calls.empty()) {
    const Call& top = state_.calls.back();
    const bool left = top.stack_pointer < stack_pointer ||
                      (top.stack_pointer == stack_pointer && top.kind == kind);
    if (top.kind == Kind::Interrupt || !left) break;
    pop();
  }
  if (state_.calls.size() >= kDeepestCall) return false;
  const Address return_address(reg(cpu_, ARM_LR) & ~1U);
  state_.calls.push_back({kind, return_address, stack_pointer, outlet_.now().clock});
  taps_.mark_branch(return_address);
  return true;
}

void Tracer::pop() {
  const Kind kind = state_.calls.back().kind;
  state_.calls.pop_back();
  switch (kind) {
    case Kind::Turn: outlet_.emit({.kind = EventKind::Return}); break;
    case Kind::Interrupt:
      state_.pending = state_.interrupted.back();
      state_.interrupted.pop_back();
      outlet_.emit({.kind = EventKind::InterruptReturn});
      break;
    case Kind::ApCreate:
      report_new_ap();
      state_.pending.ap_caller = {};
      break;
    case Kind::Wrapper: break;
  }
}

void Tracer::find_wrappers(const SymbolTable& symbols) {
  const Memory& memory = machine_.memory();
  wrappers_ = {profile_.at(Site::ApProcCreate)};
  for (const std::string& name : profile_.wrapper_symbols) {
    if (const Symbol* symbol = symbols.find(name)) wrappers_.push_back(symbol->address);
  }
  // With no symbols, two of them are still known by the handlers that call them.
  for (const auto& [code, opcode] : profile_.instructions.opcodes) {
    const bool ends_each = opcode.effect == Effect::EndOthers && !opcode.operands.empty();
    if (opcode.effect != Effect::StartBlockingChild && !ends_each) continue;
    const Address handler = profile_.code_address(memory.pointer(handlers_.start + 4U * code));
    wrappers_.push_back(last_call_in(memory, handler));
  }
  // A compiler that has inlined a wrapper leaves a call of the routine itself.
  std::erase_if(wrappers_, [&](Address wrapper) {
    return !wrapper || wrapper == profile_.at(Site::ProcStart) ||
           wrapper == profile_.at(Site::ProcEnd);
  });
}

void Tracer::on_wrapper_call() {
  const Address asker = caller();
  if (push(Kind::Wrapper)) state_.calls.back().caller = asker;
}

Address Tracer::caller() const {
  if (!state_.calls.empty()) {
    const Call& top = state_.calls.back();
    if (top.kind == Kind::Wrapper && reg(cpu_, ARM_SP) <= top.stack_pointer) return top.caller;
  }
  const std::uint32_t link = reg(cpu_, ARM_LR);
  const Address after(link & ~1U);
  if (!machine_.memory().contains(after - 4, 4)) return {};
  // In Thumb, BL is two halfwords. Hacks also call with its second half alone.
  const bool thumb = (link & 1U) != 0;
  const bool long_branch = (machine_.memory().u16(after - 4).value_or(0) & 0xF800U) == 0xF000U;
  return after - (thumb && !long_branch ? 2 : 4);
}

void Tracer::on_interrupt() {
  if (cpu_.privilegeMode != MODE_IRQ) return;
  const std::uint32_t stack_pointer = reg(cpu_, ARM_SP);
  const auto abandoned = std::ranges::find_if(state_.calls, [&](const Call& call) {
    return call.kind == Kind::Interrupt && call.stack_pointer <= stack_pointer;
  });
  for (auto count = state_.calls.end() - abandoned; count > 0; --count) pop();
  if (state_.calls.size() >= kDeepestCall) return;

  const Address return_address(reg(cpu_, ARM_LR) - 4);
  state_.calls.push_back({Kind::Interrupt, return_address, stack_pointer, outlet_.now().clock});
  taps_.mark_branch(return_address);
  state_.interrupted.push_back(std::exchange(state_.pending, {}));
  outlet_.emit({.kind = EventKind::InterruptEnter});
}

void Tracer::on_restart() {
  // At power-on there is nothing to lose.
  if (std::ranges::any_of(state_.slots, &Slot::alive) || !state_.calls.empty() ||
      std::ranges::count(state_.live_aps, true) != 0) {
    report_reset();
  }
}

void Tracer::on_start_call() {
  if (state_.any_wiped) settle();
  state_.pending.script = Address(reg(cpu_, 0));
  state_.pending.start_caller = caller();
  check_cursor(state_.pending.script);
  outlet_.emit({.kind = EventKind::StartCall,
                .address = state_.pending.script,
                .value = reg(cpu_, 1),
                .caller = state_.pending.start_caller});
}

void Tracer::on_end_call() {
  const Address proc(reg(cpu_, 0));
  Address source;
  if (const auto slot = profile_.slot_of(proc)) {
    Slot& ended = state_.slots[*slot];
    if (ended.source_context == context()) source = std::exchange(ended.source, {});
  }
  outlet_.emit({.kind = EventKind::EndCall, .proc = proc, .address = source, .caller = caller()});
}

void Tracer::on_ap_create_call() {
  if (state_.any_wiped) settle();
  const Address asker = caller();
  if (!push(Kind::ApCreate)) return;
  state_.pending.ap_caller = asker;
  outlet_.emit({.kind = EventKind::ApCreateCall,
                .address = Address(reg(cpu_, 0)),
                .caller = state_.pending.ap_caller});
}

void Tracer::on_ap_switch() { report_ap_call(EventKind::ApSwitch, reg(cpu_, 1)); }

// A compiler may fold the drawing into the update, so both count, and a pair counts once.
void Tracer::on_ap_update() {
  state_.pending.updating = {};
  on_ap_display();
  state_.pending.updating = Address(reg(cpu_, 0));
}

void Tracer::on_ap_display() {
  if (std::exchange(state_.pending.updating, {}) == Address(reg(cpu_, 0))) return;
  report_ap_call(EventKind::ApDraw, (reg(cpu_, 1) & 0xFFFFU) | reg(cpu_, 2) << 16U);
}

void Tracer::report_ap_call(EventKind kind, std::uint32_t value) {
  const Address ap(reg(cpu_, 0));
  const auto slot = profile_.ap_slot_of(ap);
  if (!slot || !state_.live_aps[*slot]) return;
  report_new_ap();
  outlet_.emit({.kind = kind, .ap = ap, .value = value, .caller = caller()});
}

}  // namespace procscope::mgba
