#include "mgba-plugin/probes/cpu/stray_writes.h"

#include <algorithm>

namespace procscope::mgba {

namespace {

constexpr std::size_t kMostSuspects = 16;
/// How long a suspect store waits for its verdict if no proc takes a turn. Clearing all of RAM
/// takes more than a frame.
constexpr std::uint64_t kWaitForStart = gba::kCyclesPerFrame;
constexpr std::uint64_t kWaitForReset = 4 * kWaitForStart;

AddressRange words_at(Address start, std::uint32_t count) { return {start, start ? 4 * count : 0}; }

std::array<const Field*, 4> links_of(const ProcLayout& layout) {
  return {&layout.parent, &layout.child, &layout.newer, &layout.older};
}

}  // namespace

StrayWrites::StrayWrites(const Machine& machine, const Profile& profile, Taps& taps,
                         const Writers& writers, const ProcRules& procs, const EventQueue& events,
                         AlarmList& alarms)
    : machine_(machine),
      profile_(profile),
      taps_(taps),
      writers_(writers),
      procs_(procs),
      events_(events),
      alarms_(alarms),
      free_list_(words_at(profile.at(Site::FreeList), profile.proc.slots + 1)),
      free_top_(words_at(profile.at(Site::FreeTop), 1)),
      roots_(words_at(profile.at(Site::Roots), profile.proc.trees)) {}

void StrayWrites::set(bool on) {
  if (on == on_) return;
  on_ = on;
  if (!on) return taps_.unmark_all(Owner::StrayWrites);
  const auto mark = [&](AddressRange range) { taps_.mark_stores(Owner::StrayWrites, range); };
  for (const AddressRange& range : {free_list_, free_top_, roots_}) mark(range);
  for (std::uint32_t slot = 0; slot < profile_.proc.slots; ++slot) {
    const Address proc = profile_.slot_address(slot);
    mark({proc + profile_.proc.script.offset, 4});
    for (const Field* link : links_of(profile_.proc)) mark({proc + link->offset, 4});
  }
  for (std::uint32_t slot = 0; profile_.at(Site::ApArray) && slot < profile_.ap_slots; ++slot) {
    mark({profile_.ap_address(slot), 4});
  }
}

void StrayWrites::stored(const Access& store) {
  if (!gba::is_ram(store.address)) return;
  const Address word(store.address.value() & ~3U);
  const Address value(store.size == 4 ? store.value : machine_.peek(word, 4));
  // Proc_Init ends with this store, so it can be recognised even when its address is not known.
  if (free_top_.contains(word) && value == free_list_.start) return restarted();
  if (store.value == store.previous) return;

  if (const auto slot = profile_.slot_of(word - profile_.proc.script.offset)) {
    stored_script(*slot, store, value);
  } else if (free_top_.contains(word)) {
    if (value && !free_list_.index_of(value, 4)) suspect(store);
  } else if (is_link(word)) {
    if (value.value() >= profile_.proc.trees && !profile_.slot_of(value)) suspect(store);
  } else if (profile_.ap_slot_of(word)) {
    if (!by_cpu_as_word(store) || (value && !machine_.memory().contains(value))) suspect(store);
  }
}

/// An overrun from the previous slot reaches the script field first, often with a plausible value.
/// So a valid-looking value does not prove that the store is correct.
void StrayWrites::stored_script(std::uint32_t slot, const Access& store, Address script) {
  const ProcRules::Slot& proc = procs_.state().slots[slot];
  if (store.value == 0 && !proc.alive) return;
  if (!by_cpu_as_word(store)) return suspect(store);
  if (script ? script == procs_.state().pending.current.script : proc.ending) return;
  suspect(store, store.previous == 0 ? std::optional(slot) : std::nullopt);
}

bool StrayWrites::is_link(Address word) const {
  if (!profile_.pool().contains(word)) return free_list_.contains(word) || roots_.contains(word);
  const std::uint32_t offset = (word - profile_.pool().start) % profile_.proc.size;
  return std::ranges::any_of(links_of(profile_.proc),
                             [&](const Field* link) { return link->offset == offset; });
}

bool StrayWrites::by_cpu_as_word(const Access& store) const {
  return store.size == 4 && writers_.describe(store).writer == Store::Writer::Cpu;
}

void StrayWrites::suspect(const Access& store, std::optional<std::uint32_t> filled_slot) {
  // Until the first proc runs, the game may use this memory as it likes.
  if (!procs_.any_alive()) return;
  const Address word(store.address.value() & ~3U);
  Alarm alarm{Alarm::Kind::StrayWrite, events_.before_now(), word, machine_.peek(word, 4)};
  if (!filled_slot && store.value != 0) return alarms_.add(std::move(alarm));
  if (suspects_.size() == kMostSuspects) return;
  suspects_.push_back({std::move(alarm), filled_slot, procs_.state().pending.suspended.size()});
}

void StrayWrites::restarted() {
  std::erase_if(suspects_, [](const Suspect& one) { return !one.filled_slot; });
}

void StrayWrites::judge_suspects(bool only_old) {
  const ProcRules::State& procs = procs_.state();
  std::erase_if(suspects_, [&](const Suspect& one) {
    if (one.filled_slot && procs.slots[*one.filled_slot].alive &&
        machine_.peek(one.alarm.address, 4) == one.alarm.value) {
      return true;
    }
    const bool interrupted = one.interrupts < procs.pending.suspended.size();
    const std::uint64_t age = events_.now().clock - one.alarm.position.clock;
    if (interrupted || (only_old && age < (one.filled_slot ? kWaitForStart : kWaitForReset))) {
      return false;
    }
    if (on_) alarms_.add(one.alarm);
    return true;
  });
}

}  // namespace procscope::mgba
