#include "mgba-plugin/probes/proc/proc_rules.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "mgba-plugin/machine/libmgba.h"
#include "mgba-plugin/probes/tracer.h"

namespace procscope::mgba {

namespace {

/// A compiler makes a copy of the dispatch loop wherever it inlines it.
constexpr std::size_t kMostDispatchers = 16;

bool within_word(std::uint32_t offset, const Field& field) {
  return offset / 4 == field.offset / 4;
}

}  // namespace

ProcRules::ProcRules(Tracer& tracer, const Machine& machine, const Profile& profile, Taps& taps,
                     CallTracker& calls, const Writers& writers, EventQueue& events)
    : tracer_(tracer),
      memory_(machine.memory()),
      cpu_(machine.cpu()),
      profile_(profile),
      taps_(taps),
      calls_(calls),
      writers_(writers),
      events_(events),
      pool_(profile.pool()),
      handlers_{profile.at(Site::Handlers), 4 * profile.instructions.dictionaries.at(0)},
      pool_bytes_(memory_.bytes(pool_.start, pool_.size)),
      rom_(*machine.media().rom) {
  reset();
}

EventMask ProcRules::kinds() const {
  using enum EventKind;
  EventMask kinds = {Start, End, Instruction, Callback, Return, Lock, PointerStore};
  if (profile_.at(Site::ProcStart)) kinds |= {StartCall};
  if (profile_.at(Site::ProcEnd)) kinds |= {EndCall};
  return kinds;
}

/// Visits each branch target that these rules are waiting for.
void ProcRules::each_awaited(auto visit) const {
  const auto visit_pending = [&](const Pending& pending) {
    if (pending.handler) visit(*pending.handler);
    for (const Pending::Callback& callback : pending.callbacks) visit(callback.routine);
  };
  visit(gba::kRom.start);
  visit(profile_.at(Site::ProcInit));
  visit(profile_.at(Site::ProcStart));
  if (events_.wants(EventKind::EndCall)) visit(profile_.at(Site::ProcEnd));
  for (const Address wrapper : wrappers_) visit(wrapper);
  visit_pending(state_.pending.current);
  for (const Pending& pending : state_.pending.suspended) visit_pending(pending);
}

void ProcRules::mark() {
  const ProcLayout& layout = profile_.proc;
  taps_.unmark_all(Owner::Procs);
  taps_.mark_loads(Owner::Procs, handlers_);
  for (std::uint32_t slot = 0; slot < layout.slots; ++slot) {
    const auto range = [&](const Field& field) {
      return AddressRange{profile_.slot_address(slot) + field.offset, field.size};
    };
    taps_.mark_loads(Owner::Procs, range(layout.end_callback));
    taps_.mark_loads(Owner::Procs, range(layout.repeat));
    taps_.mark_stores(Owner::Procs, range(layout.script));
    if (events_.wants(EventKind::Lock)) taps_.mark_stores(Owner::Procs, range(layout.lock));
    if (slot == 0 && events_.wants(EventKind::PointerStore)) {
      taps_.mark_loads(Owner::Procs, range(layout.script));
    }
  }
  restore(state_);
}

void ProcRules::mark_awaited() {
  each_awaited([&](Address target) { taps_.mark_branch(Owner::Procs, target); });
}

void ProcRules::choose_extras() {
  Taps::Extras extras;
  if (events_.wants(EventKind::PointerStore)) extras.values = pool_;
  if (state_.wild_cursor) extras.values = {Address(), ~0U};
  taps_.set_extras(Owner::Procs, extras);
}

void ProcRules::set_wrappers(std::vector<Address> wrappers) {
  wrappers_ = std::move(wrappers);
  mark_awaited();
}

void ProcRules::restore(const State& state) {
  state_ = state;
  // Locks are followed only while their events are wanted.
  for (std::uint32_t slot = 0; slot < state_.slots.size(); ++slot) {
    state_.slots[slot].lock = lock_of(slot);
  }
  mark_awaited();
  choose_extras();
}

void ProcRules::reset() {
  state_ = {.slots = std::vector<Slot>(profile_.proc.slots)};
  choose_extras();
}

void ProcRules::adopt(Address proc) {
  const std::uint32_t slot = *profile_.slot_of(proc);
  state_.slots[slot] = {.alive = true, .lock = lock_of(slot)};
}

bool ProcRules::any_alive() const { return std::ranges::any_of(state_.slots, &Slot::alive); }

void ProcRules::branched(Address target) {
  // A callback can itself be one of the routines, as in REPEAT(Proc_End).
  const bool began_turn = dispatched(target);
  const auto enters = [&](Site site) { return target && target == profile_.at(site); };
  if (target == gba::kRom.start || enters(Site::ProcInit)) {
    tracer_.restarted();
  } else if (enters(Site::ProcStart)) {
    on_start_call();
  } else if (enters(Site::ProcEnd) && events_.wants(EventKind::EndCall)) {
    on_end_call();
  } else if (std::ranges::find(wrappers_, target) != wrappers_.end()) {
    calls_.push({.kind = Call::Kind::Wrapper, .caller = calls_.caller()});
  } else if (!began_turn) {
    // Old marks are kept, since most are soon needed again. A mark is removed only when it causes a
    // useless report like this one.
    bool needed = false;
    each_awaited([&](Address awaited) { needed |= Taps::share_a_mark(awaited, target); });
    if (!needed) taps_.unmark_branch(Owner::Procs, target);
  }
}

bool ProcRules::dispatched(Address target) {
  const Address proc(reg(cpu_, 0));
  if (target == pending().handler) {
    if (const auto slot = profile_.slot_of(proc)) {
      begin_instruction(*slot);
      return true;
    }
  }
  if (!proc) return false;
  for (const Pending::Callback& callback : pending().callbacks) {
    if (callback.routine != target || callback.proc != proc) continue;
    tracer_.report_any_wiped();
    if (begin_turn({}))
      events_.emit({.kind = EventKind::Callback, .proc = proc, .address = target});
    return true;
  }
  return false;
}

void ProcRules::begin_instruction(std::uint32_t slot) {
  const ProcLayout& layout = profile_.proc;
  const Address proc = profile_.slot_address(slot);
  const Address script(field(slot, layout.script));
  const Address cursor(field(slot, layout.cursor));
  const bool asked_for = script == pending().script && script == cursor;
  const Address caller = asked_for ? pending().start_caller : Address();
  tracer_.report_any_wiped();

  // The start is reported here, because the new proc's parent and cursor are not set until now.
  if (script && (asked_for || !state_.slots[slot].alive)) {
    // A slot that was on the free list twice is handed out while it is in use.
    if (state_.slots[slot].alive) report_end(slot);
    adopt(proc);
    tracer_.proc_started(proc, script);
    events_.emit({.kind = EventKind::Start,
                  .proc = proc,
                  .address = script,
                  .value = field(slot, layout.parent),
                  .caller = caller});
  }
  if (begin_turn(slot))
    events_.emit({.kind = EventKind::Instruction, .proc = proc, .address = cursor});
}

bool ProcRules::begin_turn(std::optional<std::uint32_t> slot) {
  tracer_.turn_began();
  pending() = {};
  if (std::exchange(state_.wild_cursor, false)) choose_extras();
  return calls_.push({.kind = Call::Kind::Turn, .slot = slot});
}

void ProcRules::turn_ended(const Call& turn, bool by_return) {
  // A handler returns whether the script goes on.
  if (by_return && turn.slot && (reg(cpu_, 0) & 0xFFU) != 0) {
    check_cursor(Address(field(*turn.slot, profile_.proc.cursor)));
  }
  events_.emit({.kind = EventKind::Return});
}

void ProcRules::on_start_call() {
  tracer_.report_any_wiped();
  pending().script = Address(reg(cpu_, 0));
  pending().start_caller = calls_.caller();
  check_cursor(pending().script);
  events_.emit({.kind = EventKind::StartCall,
                .address = pending().script,
                .value = reg(cpu_, 1),
                .caller = pending().start_caller});
}

void ProcRules::on_end_call() {
  const Address proc(reg(cpu_, 0));
  Address source;
  if (const auto slot = profile_.slot_of(proc)) {
    Slot& ended = state_.slots[*slot];
    if (ended.source_context == context()) source = std::exchange(ended.source, {});
  }
  events_.emit(
      {.kind = EventKind::EndCall, .proc = proc, .address = source, .caller = calls_.caller()});
}

void ProcRules::report_end(std::uint32_t slot) {
  state_.slots[slot].alive = false;
  events_.emit({.kind = EventKind::End,
                .proc = profile_.slot_address(slot),
                .address = Address(field(slot, profile_.proc.name))});
}

bool ProcRules::report_wiped() {
  const auto gone = [&](std::uint32_t slot) {
    return state_.slots[slot].wiped || field(slot, profile_.proc.script) == 0;
  };
  state_.any_wiped = false;
  std::uint32_t alive = 0;
  std::uint32_t lost = 0;
  for (std::uint32_t slot = 0; slot < state_.slots.size(); ++slot) {
    if (!state_.slots[slot].alive) continue;
    ++alive;
    if (gone(slot)) ++lost;
  }
  if (lost > 0 && lost == alive) return false;
  for (std::uint32_t slot = 0; lost > 0 && slot < state_.slots.size(); ++slot) {
    if (state_.slots[slot].alive && gone(slot)) report_end(slot);
  }
  return true;
}

void ProcRules::loaded(const Access& load) {
  // The engine loads its pointers as words. Smaller loads come here only if another owner taps
  // them.
  if (load.size != 4) return;
  const Address address = load.address;
  if ((handlers_.contains(address) || state_.wild_cursor) && loaded_handler(load)) return;
  if (pool_.contains(address)) {
    const std::uint32_t offset = address - pool_.start;
    loaded_from_slot(offset / profile_.proc.size, offset % profile_.proc.size, load.value);
  }
  if (pool_.contains(Address(load.value)) && events_.wants(EventKind::PointerStore) &&
      !on_stack(address)) {
    if (const auto slot = profile_.slot_of(Address(load.value))) {
      state_.slots[*slot].source = gba::is_ram(address) && !is_link(address) ? address : Address();
      state_.slots[*slot].source_context = context();
    }
  }
}

/// Whether the load is from the handler table, or by an instruction that has loaded from there.
bool ProcRules::loaded_handler(const Access& load) {
  const Address instruction = load.instruction;
  std::vector<Address>& dispatchers = state_.dispatchers;
  if (std::ranges::find(dispatchers, instruction) == dispatchers.end()) {
    if (!handlers_.contains(load.address)) return false;
    if (dispatchers.size() < kMostDispatchers) dispatchers.push_back(instruction);
  }
  const Address handler(load.value & ~1U);
  pending().handler = handler;
  taps_.mark_branch(Owner::Procs, handler);
  return true;
}

void ProcRules::loaded_from_slot(std::uint32_t slot, std::uint32_t offset, std::uint32_t value) {
  const ProcLayout& layout = profile_.proc;
  const bool end_callback = offset == layout.end_callback.offset;
  if (end_callback || offset == layout.repeat.offset) {
    if (end_callback) state_.slots[slot].ending = true;
    if (value != 0) {
      const Address routine(value & ~1U);
      pending().callbacks[end_callback ? 1 : 0] = {profile_.slot_address(slot), routine};
      taps_.mark_branch(Owner::Procs, routine);
    } else if (!end_callback && state_.slots[slot].alive) {
      // With no repeat callback, the script runs.
      check_cursor(Address(field(slot, layout.cursor)));
    }
  } else if (offset == layout.script.offset && slot == 0) {
    // A search of the pool begins with this load. The proc that it finds does not come from a
    // stored pointer, so forget the sources.
    for (Slot& other : std::span(state_.slots).subspan(1)) other.source = {};
  }
}

/// Call this wherever a dispatch may follow. The engine does not check an opcode, so for a bad one
/// it loads a handler from anywhere, and every load has to be looked at.
void ProcRules::check_cursor(Address cursor) {
  const std::size_t offset = cursor - gba::kRom.start;
  const std::uint32_t opcode = offset + 1 < rom_.size() ? rom_[offset] + 0x100U * rom_[offset + 1]
                                                        : memory_.read(cursor, 2).value_or(0xFFFF);
  if (opcode < handlers_.size / 4 || state_.wild_cursor) return;
  state_.wild_cursor = true;
  choose_extras();
}

void ProcRules::stored(const Access& store) {
  const Address address = store.address;
  if (pool_.contains(address)) {
    const std::uint32_t offset = address - pool_.start;
    stored_in_slot(offset / profile_.proc.size, offset % profile_.proc.size, store);
  }
  const Address proc(store.value);
  if (pool_.contains(proc) && events_.wants(EventKind::PointerStore) && gba::is_ram(address) &&
      !on_stack(address) && !is_link(address) && profile_.slot_of(proc)) {
    events_.emit({.kind = EventKind::PointerStore, .proc = proc, .address = address});
  }
}

void ProcRules::stored_in_slot(std::uint32_t slot, std::uint32_t offset, const Access& store) {
  const ProcLayout& layout = profile_.proc;
  Slot& proc = state_.slots[slot];
  if (!proc.alive) return;
  if (within_word(offset, layout.script) && field(slot, layout.script) == 0) {
    if (proc.ending) return report_end(slot);
    proc.wiped = state_.any_wiped = true;
  } else if (within_word(offset, layout.lock) && events_.wants(EventKind::Lock)) {
    const std::uint32_t previous = std::exchange(proc.lock, lock_of(slot));
    if (proc.lock == previous || proc.wiped) return;
    events_.emit({.kind = EventKind::Lock,
                  .proc = profile_.slot_address(slot),
                  .value = proc.lock,
                  .previous = previous,
                  .caller = writers_.describe(store).instruction});
  }
}

std::uint32_t ProcRules::field(std::uint32_t slot, const Field& field) const {
  std::uint32_t word = 0;
  std::memcpy(&word, &pool_bytes_[slot * profile_.proc.size + field.offset], sizeof word);
  return word;
}

std::uint32_t ProcRules::lock_of(std::uint32_t slot) const {
  const Field& lock = profile_.proc.lock;
  return memory_.read(profile_.slot_address(slot) + lock.offset, lock.size).value_or(0);
}

bool ProcRules::on_stack(Address address) const {
  // A push stores below the pointer before it moves it.
  const Address lowest = gba::unmirrored(Address(reg(cpu_, ARM_SP))) - gba::kLongestTransfer;
  return AddressRange{lowest, gba::kIwram.size}.contains(address);
}

bool ProcRules::is_link(Address address) const {
  const ProcLayout& layout = profile_.proc;
  if (pool_.contains(address)) return (address - pool_.start) % layout.size < layout.data_offset;
  return AddressRange{profile_.at(Site::FreeList), 4 * (layout.slots + 1)}.contains(address) ||
         AddressRange{profile_.at(Site::Roots), 4 * layout.trees}.contains(address);
}

/// Identifies the innermost call, or else the frame. A register seldom holds a pointer for longer.
std::uint64_t ProcRules::context() const {
  const Call* call = calls_.innermost();
  return call != nullptr ? call->entered : state_.frame_began;
}

}  // namespace procscope::mgba
