#include "mgba-plugin/probes/tracer.h"

#include "mgba-plugin/probes/proc/wrappers.h"
#include "trace/snapshot_events.h"

namespace procscope::mgba {

Tracer::Tracer(Machine& machine, const Profile& profile, const SymbolTable& symbols,
               EventQueue& events)
    : machine_(machine),
      guest_{machine.memory(), profile, symbols},
      events_(events),
      taps_(machine, *this),
      calls_(*this, machine, taps_, events),
      writers_(machine, taps_, events),
      procs_(*this, machine, profile, taps_, calls_, writers_, events),
      aps_(*this, machine, profile, taps_, calls_, events),
      event_scripts_(machine, guest_, taps_, events),
      watches_(machine, taps_, events),
      stepper_(machine, taps_, events),
      memory_probes_(machine, taps_, writers_),
      crash_alarms_(machine, taps_, writers_, events, alarms_),
      stray_writes_(machine, profile, taps_, writers_, procs_, events, alarms_),
      main_loop_(machine, profile, taps_, calls_, events) {
  procs_.set_wrappers(find_wrappers(guest_));
  set_interest({});
}

EventMask Tracer::kinds() const {
  using enum EventKind;
  return EventMask{Attached, FrameEnd, Reset, Gap, InterruptEnter, InterruptReturn, Write} |
         procs_.kinds() | aps_.kinds() | EventScriptRules::kKinds;
}

void Tracer::set_interest(const Interest& interest) {
  using enum EventKind;
  const EventMask wanted = (interest.events & kinds()) | EventMask{Attached, FrameEnd, Reset, Gap};
  if (wanted != events_.wanted()) {
    events_.set_wanted(wanted);
    procs_.mark();
    aps_.mark();
  }
  watches_.watch(wanted.has(Write) ? interest.watched : std::span<const AddressRange>());
}

void Tracer::listen(CpuListener* listener, const CpuProbes& probes) {
  stepper_.listen(listener, probes);
  memory_probes_.listen(listener, probes);
}

void Tracer::set_alarms(bool on, Address stack_floor) {
  crash_alarms_.set(on, stack_floor);
  stray_writes_.set(on);
}

Tracer::State Tracer::state() const {
  return {calls_.state(),          writers_.state(),
          procs_.state(),          aps_.state(),
          crash_alarms_.state(),   stray_writes_.state(),
          main_loop_.last_frame(), event_scripts_.state()};
}

/// Forgets everything that was true only of the machine's previous state.
void Tracer::forget_machine() {
  taps_.forget_judgements();
  stepper_.restart();
  alarms_.allow_repeats();
  writers_.restore({});
  crash_alarms_.restore({});
  stray_writes_.restore({});
}

void Tracer::console_reset() {
  forget_machine();
  report_reset();
}

void Tracer::memory_changed() {
  taps_.forget_judgements();
  procs_.restore(procs_.state());
  watches_.refresh();
}

void Tracer::restore(const State& state) {
  forget_machine();
  calls_.restore(state.calls);
  writers_.restore(state.writers);
  procs_.restore(state.procs);
  aps_.restore(state.aps);
  crash_alarms_.restore(state.crash_alarms);
  stray_writes_.restore(state.stray_writes);
  main_loop_.restore(state.last_main_loop);
  event_scripts_.restore(state.event_scripts);
  watches_.refresh();
}

void Tracer::reset() {
  main_loop_.note_alive();
  calls_.restore({});
  procs_.reset();
  aps_.reset();
  event_scripts_.restore({});
  watches_.refresh();
}

void Tracer::attach() {
  forget_machine();
  reset();
  // A savestate may hold a handler table in RAM.
  procs_.set_wrappers(find_wrappers(guest_));
  for (const Event& event : attach_events(decode_snapshot(guest_), {})) {
    if (event.kind == EventKind::Start) procs_.adopt(event.proc);
    if (event.kind == EventKind::Start) proc_started(event.proc, event.address);
    if (event.kind == EventKind::ApCreate) aps_.adopt(event.ap);
    events_.emit(event);
  }
}

void Tracer::report_reset() {
  reset();
  events_.emit({.kind = EventKind::Reset});
}

void Tracer::restarted() {
  stray_writes_.restarted();
  // At power-on no proc, AP or call exists yet, so there is no reset to report.
  if (procs_.any_alive() || aps_.any_alive() || calls_.innermost() != nullptr) report_reset();
}

void Tracer::report_wiped() {
  if (!procs_.report_wiped()) return report_reset();
  aps_.report_wiped();
}

void Tracer::end_frame() {
  report_wiped();
  watches_.check_all({});
  procs_.end_frame();
  stray_writes_.end_frame();
  if (machine_.take_slept()) main_loop_.note_alive();
}

void Tracer::turn_began() {
  stray_writes_.between_turns();
  aps_.turn_began();
}

void Tracer::interrupt_began() {
  procs_.suspend();
  aps_.suspend();
  events_.emit({.kind = EventKind::InterruptEnter});
}

void Tracer::call_ended(const Call& call, bool by_return) {
  switch (call.kind) {
    case Call::Kind::Turn:
      stray_writes_.between_turns();
      procs_.turn_ended(call, by_return);
      break;
    case Call::Kind::ApCreate: aps_.create_ended(); break;
    case Call::Kind::Wrapper: break;
    case Call::Kind::Interrupt:
      procs_.resume();
      aps_.resume();
      events_.emit({.kind = EventKind::InterruptReturn});
      break;
  }
}

// While the queue is closed, an access is not the game's: mGBA is resetting or loading a state.

bool Tracer::judge(const Branch& branch) {
  if (!events_.is_open()) return false;
  const bool no_alarm_again = crash_alarms_.judge(branch);
  return stepper_.judge(branch.target) && no_alarm_again;
}

void Tracer::branched(Owners owners, Address target) {
  if (!events_.is_open()) return;
  if (has(owners, Owner::EventScripts)) event_scripts_.check_return(target);
  if (has(owners, Owner::Calls) && calls_.branched(target)) return;
  if (has(owners, Owner::EventScripts)) event_scripts_.branched(target);
  if (has(owners, Owner::Procs)) procs_.branched(target);
  if (has(owners, Owner::Aps)) aps_.branched(target);
  if (has(owners, Owner::MainLoop)) main_loop_.branched(target);
}

void Tracer::loaded(Owners owners, const Access& load) {
  if (has(owners, Owner::Procs)) procs_.loaded(load);
  if (has(owners, Owner::MainLoop)) main_loop_.loaded(load);
  if (has(owners, Owner::MemoryProbes)) memory_probes_.loaded(load);
}

void Tracer::stored(Owners owners, const Access& store) {
  if (!events_.is_open()) return;
  if (has(owners, Owner::Watches)) watches_.stored(writers_.describe(store));
  if (has(owners, Owner::MemoryProbes)) memory_probes_.stored(store);
  if (has(owners, Owner::CrashAlarms)) crash_alarms_.stored(store);
  if (has(owners, Owner::StrayWrites)) stray_writes_.stored(store);
  if (has(owners, Owner::Procs)) procs_.stored(store);
  if (has(owners, Owner::Aps)) aps_.stored(store);
  if (has(owners, Owner::Writers)) writers_.stored(store);
}

// In SoftReset and RegisterRamReset, mGBA's own BIOS clears memory with no store.

void Tracer::swi_began(std::uint32_t number) {
  writers_.swi_began(number);
  if (number <= gba::kRegisterRamReset) memory_probes_.before_clearing();
}

void Tracer::swi_ended(std::uint32_t number) {
  if (number <= gba::kRegisterRamReset) {
    memory_probes_.after_clearing();
    watches_.check_all(writers_.describe({}).instruction);
  }
  writers_.swi_ended();
}

}  // namespace procscope::mgba
