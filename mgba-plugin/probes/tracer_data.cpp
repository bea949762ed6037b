// What loads and stores mean: dispatches to come, ends, APs, locks and kept pointers.

#include <algorithm>
#include <utility>

#include "mgba-plugin/machine/gba.h"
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

void Tracer::loaded(Address address, std::uint32_t value) {
  const Address instruction(reg(cpu_, ARM_PC));
  const bool from_table = handlers_.contains(address);
  if (from_table || state_.wild_cursor) {
    auto& dispatchers = state_.dispatchers;
    const bool known = std::ranges::find(dispatchers, instruction) != dispatchers.end();
    if (from_table && !known && dispatchers.size() < kMostDispatchers) {
      dispatchers.push_back(instruction);
    }
    if (from_table || known) {
      state_.pending.handler = Address(value & ~1U);
      state_.pending.has_handler = true;
      taps_.mark_branch(state_.pending.handler);
      return;
    }
  }

  if (pool_range_.contains(address)) {
    const std::uint32_t offset = address - pool_range_.start;
    loaded_from_slot(offset / profile_.proc.size, offset % profile_.proc.size, value);
  }
  if (pool_range_.contains(Address(value)) && outlet_.wants(EventKind::PointerStore) &&
      !on_stack(address)) {
    if (const auto slot = profile_.slot_of(Address(value))) {
      state_.slots[*slot].source = gba::is_ram(address) && !is_link(address) ? address : Address();
      state_.slots[*slot].source_context = context();
    }
  }
}

void Tracer::loaded_from_slot(std::uint32_t slot, std::uint32_t offset, std::uint32_t value) {
  const ProcLayout& layout = profile_.proc;
  const bool end_callback = offset == layout.end_callback.offset;
  if (end_callback || offset == layout.repeat.offset) {
    if (end_callback) state_.slots[slot].ending = true;
    if (value == 0) {
      // With no repeat callback, the script runs.
      if (!end_callback && state_.slots[slot].alive)
        check_cursor(Address(field(slot, layout.cursor)));
      return;
    }
    const Address routine(value & ~1U);
    state_.pending.callbacks[end_callback ? 1 : 0] = {profile_.slot_address(slot), routine};
    taps_.mark_branch(routine);
  } else if (offset == layout.script.offset && slot == 0) {
    // A search of the pool begins here, and what it finds was not loaded from anywhere.
    for (Slot& other : std::span(state_.slots).subspan(1)) other.source = {};
  }
}

/// Call this wherever a dispatch may follow. The engine does not check an opcode, so for a bad one
/// it loads a handler from anywhere, and every load has to be looked at.
void Tracer::check_cursor(Address cursor) {
  const std::size_t offset = cursor - gba::kRom.start;
  const std::uint32_t opcode = offset + 1 < rom_.size()
                                   ? rom_[offset] + 0x100U * rom_[offset + 1]
                                   : machine_.memory().read(cursor, 2).value_or(0xFFFF);
  if (opcode < handlers_.size / 4 || state_.wild_cursor) return;
  state_.wild_cursor = true;
  choose_extras();
}

void Tracer::stored(Address address, std::uint32_t value) {
  if (!outlet_.is_open()) return;
  if (!watches_.empty()) check_watches(writer());
  if (pool_range_.contains(address)) {
    const std::uint32_t offset = address - pool_range_.start;
    stored_in_slot(offset / profile_.proc.size, offset % profile_.proc.size);
  } else if (aps_.contains(address) && (address - aps_.start) % profile_.ap_size < 4) {
    stored_in_ap((address - aps_.start) / profile_.ap_size);
  } else if (gba::kRegisters.contains(address)) {
    stored_in_register(address, value);
  }
  if (pool_range_.contains(Address(value)) && outlet_.wants(EventKind::PointerStore) &&
      gba::is_ram(address) && !on_stack(address) && !is_link(address) &&
      profile_.slot_of(Address(value))) {
    outlet_.emit({.kind = EventKind::PointerStore, .proc = Address(value), .address = address});
  }
}

void Tracer::stored_in_slot(std::uint32_t slot, std::uint32_t offset) {
  const ProcLayout& layout = profile_.proc;
  Slot& proc = state_.slots[slot];
  if (!proc.alive) return;
  if (within_word(offset, layout.script) && field(slot, layout.script) == 0) {
    if (proc.ending) return report_end(slot);
    proc.wiped = state_.any_wiped = true;
  } else if (within_word(offset, layout.lock) && outlet_.wants(EventKind::Lock)) {
    const std::uint32_t previous = std::exchange(proc.lock, lock_of(slot));
    if (proc.lock == previous || proc.wiped) return;
    outlet_.emit({.kind = EventKind::Lock,
                  .proc = profile_.slot_address(slot),
                  .value = proc.lock,
                  .previous = previous,
                  .caller = writer()});
  }
}

void Tracer::stored_in_ap(std::uint32_t slot) {
  const Address definition = definition_in(slot);
  const bool live = static_cast<bool>(definition);
  // Changing the definition stores to the same field.
  if (live == state_.live_aps[slot]) return;
  report_new_ap();
  state_.live_aps[slot] = live;
  if (!live) return outlet_.emit({.kind = EventKind::ApFree, .ap = profile_.ap_address(slot)});

  state_.pending.new_ap = profile_.ap_address(slot);
  state_.pending.definition = definition;
  // The other fields are whole only when the call returns, where that can be seen.
  if (state_.calls.empty() || state_.calls.back().kind != Call::Kind::ApCreate) report_new_ap();
}

void Tracer::stored_in_register(Address address, std::uint32_t value) {
  const auto* control = std::ranges::find(gba::kDmaControls, Address(address.value() & ~3U));
  const bool enables = (value << (8 * (address.value() & 3U)) & gba::kDmaEnable) != 0;
  if (control == gba::kDmaControls.end() || !enables) return;
  state_.dma_enablers[static_cast<std::size_t>(control - gba::kDmaControls.begin())] = writer();
}

void Tracer::report_new_ap() {
  Pending& pending = state_.pending;
  if (!pending.new_ap) return;
  outlet_.emit({.kind = EventKind::ApCreate,
                .ap = std::exchange(pending.new_ap, {}),
                .address = pending.definition,
                .caller = pending.ap_caller});
}

void Tracer::report_end(std::uint32_t slot) {
  state_.slots[slot].alive = false;
  outlet_.emit({.kind = EventKind::End,
                .proc = profile_.slot_address(slot),
                .address = Address(field(slot, profile_.proc.name))});
}

/// Accounts for slots that were cleared with no end: all of them are a reset.
void Tracer::settle() {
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
  if (lost > 0 && lost == alive) return report_reset();
  for (std::uint32_t slot = 0; lost > 0 && slot < state_.slots.size(); ++slot) {
    if (state_.slots[slot].alive && gone(slot)) report_end(slot);
  }
  for (std::uint32_t slot = 0; slot < state_.live_aps.size(); ++slot) {
    if (state_.live_aps[slot]) stored_in_ap(slot);
  }
}

void Tracer::check_watches(Address writer) {
  for (Watch& watch : watches_) {
    const std::uint32_t value = value_of(watch.range);
    if (value == watch.value) continue;
    outlet_.emit({.kind = EventKind::Write,
                  .address = watch.range.start,
                  .value = value,
                  .previous = std::exchange(watch.value, value),
                  .caller = writer});
  }
}

bool Tracer::on_stack(Address address) const {
  // A push stores below the pointer before it moves it.
  constexpr std::uint32_t kLongestPush = 16 * 4;
  const Address lowest = gba::unmirrored(Address(reg(cpu_, ARM_SP))) - kLongestPush;
  return AddressRange{lowest, gba::kIwram.size}.contains(address);
}

bool Tracer::is_link(Address address) const {
  const ProcLayout& layout = profile_.proc;
  if (pool_range_.contains(address)) {
    return (address - pool_range_.start) % layout.size < layout.data_offset;
  }
  return AddressRange{profile_.at(Site::FreeList), 4 * (layout.slots + 1)}.contains(address) ||
         AddressRange{profile_.at(Site::Roots), 4 * layout.trees}.contains(address);
}

Address Tracer::writer() const {
  // A transfer may come long after the code that asked for it. mGBA's own dmaPC is only where the
  // CPU stood when the last unit was copied.
  if (const auto dma = static_cast<std::size_t>(machine_.board().performingDMA); dma != 0) {
    return state_.dma_enablers[dma >> 1U];
  }
  // The program counter is two instructions ahead.
  const std::uint32_t width = cpu_.executionMode == MODE_THUMB ? 2 : 4;
  const Address instruction(reg(cpu_, ARM_PC) - 2 * width);
  if (!gba::kBios.contains(instruction)) return instruction;

  // For a copy by the BIOS, the SWI that asked for it says more.
  PSR asker{};
  asker.packed = cpu_.bankedSPSRs[BANK_SUPERVISOR];
  const auto after = static_cast<std::uint32_t>(cpu_.bankedRegisters[BANK_SUPERVISOR][1]);
  return cpu_.privilegeMode == MODE_SYSTEM ? Address(after - (asker.t != 0 ? 2 : 4)) : instruction;
}

/// Names the innermost call, or else the frame. A register seldom holds a pointer for longer.
std::uint64_t Tracer::context() const {
  return state_.calls.empty() ? state_.frame_began : state_.calls.back().entered;
}

}  // namespace procscope::mgba
