#include "mgba-plugin/probes/tracer.h"

#include "mgba-plugin/probes/proc/wrappers.h"
#include "trace/snapshot_events.h"

namespace procscope::mgba {

Tracer::Tracer(Machine& machine, const Profile& profile, const SymbolTable& symbols,
               EventQueue& events)
    : guest_{machine.memory(), profile, symbols},
      events_(events),
      taps_(machine, *this),
      calls_(*this, machine, taps_, events),
      writers_(machine, taps_),
      procs_(*this, machine, profile, taps_, calls_, writers_, events),
      aps_(*this, machine, profile, taps_, calls_, events),
      watches_(machine, taps_, events) {
  procs_.set_wrappers(find_wrappers(guest_));
  set_interest({});
}

EventMask Tracer::kinds() const {
  using enum EventKind;
  return EventMask{Attached, FrameEnd, Reset, Gap, InterruptEnter, InterruptReturn, Write} |
         procs_.kinds() | aps_.kinds();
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

Tracer::State Tracer::state() const {
  return {calls_.state(), writers_.state(), procs_.state(), aps_.state()};
}

void Tracer::restore(const State& state) {
  calls_.restore(state.calls);
  writers_.restore(state.writers);
  procs_.restore(state.procs);
  aps_.restore(state.aps);
  watches_.refresh();
}

void Tracer::reset() {
  calls_.restore({});
  writers_.restore({});
  procs_.reset();
  aps_.reset();
  watches_.refresh();
}

void Tracer::attach() {
  reset();
  // A savestate may hold a handler table in RAM.
  procs_.set_wrappers(find_wrappers(guest_));
  for (const Event& event : attach_events(decode_snapshot(guest_), {})) {
    if (event.kind == EventKind::Start) procs_.adopt(event.proc);
    if (event.kind == EventKind::ApCreate) aps_.adopt(event.ap);
    events_.emit(event);
  }
}

void Tracer::report_reset() {
  reset();
  events_.emit({.kind = EventKind::Reset});
}

void Tracer::restarted() {
  // At power-on there is nothing to lose.
  if (procs_.any_alive() || aps_.any_alive() || calls_.innermost() != nullptr) report_reset();
}

void Tracer::report_wiped() {
  if (!procs_.report_wiped()) return report_reset();
  aps_.report_wiped();
}

void Tracer::end_frame() {
  report_wiped();
  watches_.check({});
  procs_.end_frame();
}

void Tracer::interrupt_began() {
  procs_.suspend();
  aps_.suspend();
  events_.emit({.kind = EventKind::InterruptEnter});
}

void Tracer::call_ended(const Call& call, bool by_return) {
  switch (call.kind) {
    case Call::Kind::Turn: procs_.turn_ended(call, by_return); break;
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

void Tracer::branched(Owners owners, Address target) {
  if (!events_.is_open() || (has(owners, Owner::Calls) && calls_.branched(target))) return;
  if (has(owners, Owner::Procs)) procs_.branched(target);
  if (has(owners, Owner::Aps)) aps_.branched(target);
}

void Tracer::loaded(Owners owners, const Access& load) {
  if (has(owners, Owner::Procs)) procs_.loaded(load);
}

void Tracer::stored(Owners owners, const Access& store) {
  if (!events_.is_open()) return;
  if (has(owners, Owner::Watches)) watches_.check(writers_.instruction());
  if (has(owners, Owner::Procs)) procs_.stored(store);
  if (has(owners, Owner::Aps)) aps_.stored(store);
  if (has(owners, Owner::Writers)) writers_.stored(store);
}

}  // namespace procscope::mgba
