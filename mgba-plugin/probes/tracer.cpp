#include "mgba-plugin/probes/tracer.h"

#include <algorithm>

#include "mgba-plugin/machine/gba.h"
#include "mgba-plugin/machine/libmgba.h"
#include "trace/snapshot_events.h"

namespace procscope::mgba {

Tracer::Tracer(Machine& machine, const Profile& profile, Outlet& outlet)
    : machine_(machine),
      cpu_(machine.cpu()),
      profile_(profile),
      outlet_(outlet),
      taps_(machine.cpu(), *this),
      pool_range_(profile.pool()),
      handlers_{profile.at(Site::Handlers), 4 * profile.instructions.dictionaries.at(0)},
      aps_(profile.at(Site::ApArray) ? profile.ap_array() : AddressRange{}),
      pool_(machine.memory().bytes(pool_range_.start, pool_range_.size)) {
  for (const Region& region : machine.memory().regions()) {
    if (region.start == gba::kRom.start) rom_ = region.bytes;
  }
  state_ = fresh_state();
  set_interest({});
}

EventMask Tracer::events() const {
  using enum EventKind;
  EventMask kinds = {
      Attached, FrameEnd,       Reset,           Gap,  Start, End,         Instruction, Callback,
      Return,   InterruptEnter, InterruptReturn, Lock, Write, PointerStore};
  if (profile_.at(Site::ProcStart)) kinds |= {StartCall};
  if (profile_.at(Site::ProcEnd)) kinds |= {EndCall};
  if (!aps_.start) return kinds;
  kinds |= {ApCreate, ApFree};
  if (profile_.at(Site::ApCreate)) kinds |= {ApCreateCall};
  if (profile_.at(Site::ApSwitch)) kinds |= {ApSwitch};
  if (profile_.at(Site::ApDisplay) || profile_.at(Site::ApUpdate)) kinds |= {ApDraw};
  return kinds;
}

void Tracer::set_interest(const Interest& interest) {
  using enum EventKind;
  const bool same_marks = !routines_.empty() && interest.events == interest_.events &&
                          interest.watched == interest_.watched;
  interest_ = interest;
  if (same_marks) return;
  outlet_.set_wanted((interest.events & events()) | EventMask{Attached, FrameEnd, Reset, Gap});

  routines_ = {{gba::kInterruptVector, &Tracer::on_interrupt},
               {gba::kRom.start, &Tracer::on_restart}};
  const auto follow = [&](Site site, bool wanted, void (Tracer::*entered)()) {
    if (wanted && profile_.at(site)) routines_.push_back({profile_.at(site), entered});
  };
  follow(Site::ProcInit, true, &Tracer::on_restart);
  follow(Site::ProcStart, true, &Tracer::on_start_call);
  follow(Site::ProcEnd, outlet_.wants(EndCall), &Tracer::on_end_call);
  follow(Site::ApCreate, aps_.size != 0, &Tracer::on_ap_create_call);
  follow(Site::ApSwitch, outlet_.wants(ApSwitch), &Tracer::on_ap_switch);
  follow(Site::ApUpdate, outlet_.wants(ApDraw), &Tracer::on_ap_update);
  follow(Site::ApDisplay, outlet_.wants(ApDraw), &Tracer::on_ap_display);
  mark();
}

Tracer::State Tracer::fresh_state() const {
  State state;
  state.slots.resize(profile_.proc.slots);
  state.live_aps.resize(aps_.start ? profile_.ap_slots : 0);
  return state;
}

void Tracer::restore(const State& state) {
  state_ = state;
  mark();
}

void Tracer::attach(const SymbolTable& symbols) {
  find_wrappers(symbols);
  restore(fresh_state());
  for (Event& event : attach_events(decode_snapshot({machine_.memory(), profile_, symbols}), {})) {
    if (event.kind == EventKind::Start) state_.slots[*profile_.slot_of(event.proc)].alive = true;
    if (event.kind == EventKind::ApCreate) state_.live_aps[*profile_.ap_slot_of(event.ap)] = true;
    outlet_.emit(event);
  }
}

void Tracer::report_reset() {
  // A game that has crashed can start over many times a frame, so the marks are left as they are.
  state_ = fresh_state();
  choose_extras();
  for (Watch& watch : watches_) watch.value = value_of(watch.range);
  outlet_.emit({.kind = EventKind::Reset});
}

void Tracer::end_frame() {
  settle();
  check_watches({});
  state_.frame_began = outlet_.now().clock;
}

/// Makes the taps' marks, and the values that stores are compared with, from the state and
/// interest.
void Tracer::mark() {
  const ProcLayout& layout = profile_.proc;
  taps_.unmark_everything();
  taps_.mark_loads(handlers_);
  for (std::uint32_t slot = 0; slot < layout.slots; ++slot) {
    const Address proc = profile_.slot_address(slot);
    for (const Field* read : {&layout.end_callback, &layout.repeat}) {
      taps_.mark_loads({proc + read->offset, read->size});
    }
    taps_.mark_stores({proc + layout.script.offset, layout.script.size});
    if (outlet_.wants(EventKind::Lock)) {
      taps_.mark_stores({proc + layout.lock.offset, layout.lock.size});
      state_.slots[slot].lock = lock_of(slot);
    }
  }
  if (outlet_.wants(EventKind::PointerStore)) {
    taps_.mark_loads({pool_range_.start + layout.script.offset, layout.script.size});
  }
  for (std::uint32_t slot = 0; slot < state_.live_aps.size(); ++slot) {
    taps_.mark_stores({profile_.ap_address(slot), 4});
  }

  watches_.clear();
  if (outlet_.wants(EventKind::Write)) {
    for (const AddressRange& range : interest_.watched) {
      taps_.mark_stores(range);
      watches_.push_back({range, value_of(range)});
    }
  }

  if (names_writers()) {
    for (const Address control : gba::kDmaControls) taps_.mark_stores({control, 4});
  } else {
    state_.dma_enablers = {};
  }

  each_awaited([&](Address target) { taps_.mark_branch(target); });
  choose_extras();
}

void Tracer::choose_extras() {
  Taps::Extras extras{.narrow_stores = names_writers()};
  if (outlet_.wants(EventKind::PointerStore)) extras.values = pool_range_;
  if (state_.wild_cursor) extras.values = {Address(), ~0U};
  taps_.set_extras(extras);
}

std::uint32_t Tracer::lock_of(std::uint32_t slot) const {
  const Field& lock = profile_.proc.lock;
  return value_of({profile_.slot_address(slot) + lock.offset, lock.size});
}

std::uint32_t Tracer::value_of(AddressRange range) const {
  return machine_.memory().read(range.start, range.size).value_or(0);
}

Address Tracer::definition_in(std::uint32_t ap_slot) const {
  return machine_.memory().pointer(profile_.ap_address(ap_slot));
}

}  // namespace procscope::mgba
