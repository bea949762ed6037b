#include "mgba-plugin/probes/taps.h"

#include <algorithm>
#include <bit>
#include <type_traits>
#include <utility>

#include "mgba-plugin/machine/gba.h"
#include "mgba-plugin/machine/libmgba.h"

namespace procscope::mgba {

struct Taps::Table {
  using Marks = std::array<Owners, kEverywhere.size>;

  /// The CPU is given this copy of its component list, as the shortest way from it to the table.
  std::array<mCPUComponent*, CPU_COMPONENT_MAX> components;
  mCPUComponent** own_components;
  ARMMemory untapped;
  TapListener* listener;
  /// Covers the Extras::values of all `value_owners`.
  AddressRange values;
  Owners value_owners;
  Marks branches, loads, stores;
  /// A transfer of several registers with this base may touch a marked word.
  Marks near_loads, near_stores;
};

namespace {

using Table = Taps::Table;
static_assert(std::is_standard_layout_v<Table>);

constexpr std::uint32_t kLongestTransfer = 16 * 4;

Table& table_of(const ARMCore* cpu) { return *reinterpret_cast<Table*>(cpu->components); }

std::uint16_t mark_of(std::uint32_t address) { return static_cast<std::uint16_t>(address); }

bool wanted_value(const ARMCore* cpu, std::uint32_t value) {
  return table_of(cpu).values.contains(Address(value));
}

void set_marks(Table::Marks& marks, Owner owner, AddressRange range, std::uint32_t mirror) {
  for (std::uint32_t i = 0; i < std::min(range.size, mirror); ++i) {
    for (std::size_t at = (range.start.value() + i) % mirror; at < marks.size(); at += mirror) {
      marks[at] |= bit(owner);
    }
  }
}

void mark_words(Table::Marks& marks, Table::Marks& near_marks, Owner owner, AddressRange range) {
  const Address first(range.start.value() & ~3U);
  const std::uint32_t size = (range.start - first + range.size + 3) & ~3U;
  // IWRAM repeats twice within the table's span.
  const std::uint32_t mirror =
      gba::kIwram.contains(first) ? gba::kIwram.size : Taps::kEverywhere.size;
  set_marks(marks, owner, {first, size}, mirror);
  set_marks(near_marks, owner, {first - kLongestTransfer, size + 2 * kLongestTransfer}, mirror);
}

template <bool kStores>
void tell(const ARMCore* cpu, std::uint32_t address, std::uint32_t value) {
  const Table& table = table_of(cpu);
  Owners owners = (kStores ? table.stores : table.loads)[mark_of(address)];
  if (wanted_value(cpu, value)) owners |= table.value_owners;
  if (owners == 0) return;
  const Access access{gba::unmirrored(Address(address)), value};
  if constexpr (kStores) {
    table.listener->stored(owners, access);
  } else {
    table.listener->loaded(owners, access);
  }
}

// Each tap is a test and a jump. What follows a hit is kept out of line, or the tap would have to
// save registers first.

[[gnu::noinline]] void report_branch(ARMCore* cpu, std::uint32_t target) {
  const Table& table = table_of(cpu);
  table.untapped.setActiveRegion(cpu, target);
  table.listener->branched(table.branches[mark_of(target)], Address(target));
}

void tap_branch(ARMCore* cpu, std::uint32_t target) {
  if (table_of(cpu).branches[mark_of(target)] != 0) [[unlikely]]
    return report_branch(cpu, target);
  table_of(cpu).untapped.setActiveRegion(cpu, target);
}

[[gnu::noinline]] std::uint32_t tell_load(ARMCore* cpu, std::uint32_t address,
                                          std::uint32_t value) {
  tell<false>(cpu, address, value);
  return value;
}

template <auto kFunction>
[[gnu::noinline]] std::uint32_t report_load(ARMCore* cpu, std::uint32_t address, int* cycles) {
  const std::uint32_t value = (table_of(cpu).untapped.*kFunction)(cpu, address, cycles);
  // With no counter it is DMA, or the emulator's own look.
  return cycles != nullptr ? tell_load(cpu, address, value) : value;
}

template <auto kFunction>
std::uint32_t tap_load(ARMCore* cpu, std::uint32_t address, int* cycles) {
  if (table_of(cpu).loads[mark_of(address)] != 0) [[unlikely]]
    return report_load<kFunction>(cpu, address, cycles);
  return (table_of(cpu).untapped.*kFunction)(cpu, address, cycles);
}

std::uint32_t tap_load_and_value(ARMCore* cpu, std::uint32_t address, int* cycles) {
  if (cycles == nullptr || table_of(cpu).loads[mark_of(address)] != 0) [[unlikely]] {
    return report_load<&ARMMemory::load32>(cpu, address, cycles);
  }
  const std::uint32_t value = table_of(cpu).untapped.load32(cpu, address, cycles);
  return wanted_value(cpu, value) ? tell_load(cpu, address, value) : value;
}

template <auto kFunction, typename Value>
[[gnu::noinline]] void report_store(ARMCore* cpu, std::uint32_t address, Value value, int* cycles) {
  (table_of(cpu).untapped.*kFunction)(cpu, address, value, cycles);
  tell<true>(cpu, address, static_cast<std::make_unsigned_t<Value>>(value));
}

template <auto kFunction, typename Value, bool kByValue = false>
void tap_store(ARMCore* cpu, std::uint32_t address, Value value, int* cycles) {
  if (table_of(cpu).stores[mark_of(address)] != 0 ||
      (kByValue && wanted_value(cpu, static_cast<std::uint32_t>(value)))) [[unlikely]] {
    return report_store<kFunction>(cpu, address, value, cycles);
  }
  (table_of(cpu).untapped.*kFunction)(cpu, address, value, cycles);
}

template <bool kStores>
constexpr auto kMultiple = kStores ? &ARMMemory::storeMultiple : &ARMMemory::loadMultiple;

template <bool kStores>
[[gnu::noinline]] std::uint32_t report_multiple(ARMCore* cpu, std::uint32_t base, int mask,
                                                LSMDirection direction, int* cycles) {
  const std::uint32_t end =
      (table_of(cpu).untapped.*kMultiple<kStores>)(cpu, base, mask, direction, cycles);
  const bool down = (direction & LSM_D) != 0;
  const bool before = (direction & LSM_B) != 0;
  std::uint32_t address = ((down ? end : base) & ~3U) + (down == before ? 0 : 4);
  for (auto rest = static_cast<unsigned>(mask); rest != 0; rest &= rest - 1, address += 4) {
    tell<kStores>(cpu, address, reg(*cpu, std::countr_zero(rest)));
  }
  return end;
}

template <bool kStores, bool kByValue>
std::uint32_t tap_multiple(ARMCore* cpu, std::uint32_t base, int mask, LSMDirection direction,
                           int* cycles) {
  const Table& table = table_of(cpu);
  if ((kStores ? table.near_stores : table.near_loads)[mark_of(base)] != 0 ||
      (kByValue && base != reg(*cpu, ARM_SP) && gba::is_ram(Address(base)))) [[unlikely]] {
    return report_multiple<kStores>(cpu, base, mask, direction, cycles);
  }
  return (table.untapped.*kMultiple<kStores>)(cpu, base, mask, direction, cycles);
}

void copy_functions(const ARMMemory& from, ARMMemory& to) {
  to.setActiveRegion = from.setActiveRegion;
  to.load32 = from.load32;
  to.load16 = from.load16;
  to.store32 = from.store32;
  to.store16 = from.store16;
  to.store8 = from.store8;
  to.loadMultiple = from.loadMultiple;
  to.storeMultiple = from.storeMultiple;
}

/// The smallest range that holds both.
AddressRange covering(AddressRange a, AddressRange b) {
  if (a.size == 0) return b;
  const Address start = std::min(a.start, b.start);
  return {start, std::max(a.start + a.size, b.start + b.size) - start};
}

}  // namespace

Taps::Taps(Machine& machine, TapListener& listener)
    : cpu_(machine.cpu()), table_(std::make_unique<Table>()) {
  std::copy_n(cpu_.components, CPU_COMPONENT_MAX, table_->components.begin());
  table_->own_components = std::exchange(cpu_.components, table_->components.data());
  table_->untapped = cpu_.memory;
  table_->listener = &listener;
  install();
}

Taps::~Taps() {
  copy_functions(table_->untapped, cpu_.memory);
  cpu_.components = table_->own_components;
}

void Taps::set_extras(Owner owner, const Extras& extras) {
  extras_[static_cast<std::size_t>(owner)] = extras;
  install();
}

/// Gives the CPU the cheapest taps that serve every owner.
void Taps::install() {
  ARMMemory& memory = cpu_.memory;
  copy_functions(table_->untapped, memory);
  memory.setActiveRegion = tap_branch;
  table_->values = {};
  table_->value_owners = 0;
  for (std::size_t owner = 0; owner < extras_.size(); ++owner) {
    const Extras& extras = extras_[owner];
    if (extras.narrow_loads) memory.load16 = tap_load<&ARMMemory::load16>;
    if (extras.narrow_stores) {
      memory.store16 = tap_store<&ARMMemory::store16, std::int16_t>;
      memory.store8 = tap_store<&ARMMemory::store8, std::int8_t>;
    }
    if (extras.values.size == 0) continue;
    table_->values = covering(table_->values, extras.values);
    table_->value_owners |= bit(static_cast<Owner>(owner));
  }

  if (table_->value_owners == 0) {
    memory.load32 = tap_load<&ARMMemory::load32>;
    memory.store32 = tap_store<&ARMMemory::store32, std::int32_t>;
    memory.loadMultiple = tap_multiple<false, false>;
    memory.storeMultiple = tap_multiple<true, false>;
  } else {
    memory.load32 = tap_load_and_value;
    memory.store32 = tap_store<&ARMMemory::store32, std::int32_t, true>;
    memory.loadMultiple = tap_multiple<false, true>;
    memory.storeMultiple = tap_multiple<true, true>;
  }
}

void Taps::mark_loads(Owner owner, AddressRange range) {
  mark_words(table_->loads, table_->near_loads, owner, range);
}

void Taps::mark_stores(Owner owner, AddressRange range) {
  mark_words(table_->stores, table_->near_stores, owner, range);
}

void Taps::mark_branch(Owner owner, Address target) {
  table_->branches[mark_of(target.value())] |= bit(owner);
}

void Taps::unmark_branch(Owner owner, Address target) {
  table_->branches[mark_of(target.value())] &= static_cast<Owners>(~bit(owner));
}

void Taps::unmark_all(Owner owner) {
  const auto others = static_cast<Owners>(~bit(owner));
  Table& table = *table_;
  for (Table::Marks* marks :
       {&table.branches, &table.loads, &table.stores, &table.near_loads, &table.near_stores}) {
    for (Owners& owners : *marks) owners &= others;
  }
}

}  // namespace procscope::mgba
