#include "mgba-plugin/probes/taps.h"

#include <algorithm>
#include <bit>
#include <type_traits>
#include <utility>

#include "mgba-plugin/machine/libmgba.h"
#include "target/gba.h"

namespace procscope::mgba {

struct Taps::Table {
  using Marks = std::array<Owners, kEverywhere.size>;

  /// The CPU is given this copy of its component list. It is the Table's first member, so a tap
  /// finds the Table from `cpu->components` with one load.
  std::array<mCPUComponent*, CPU_COMPONENT_MAX> components;
  mCPUComponent** own_components;
  ARMMemory untapped;
  ARMInterruptHandler untapped_traps;
  const Machine* machine;
  TapListener* listener;
  std::uint32_t stack_limit;
  /// Covers the Extras::values of all `value_owners`.
  AddressRange values;
  Owners value_owners;
  Marks branches, loads, stores;
  /// A transfer of several registers with this base may touch a marked word.
  Marks near_loads, near_stores;
  /// For each mark, the key of the last branch that was judged. See key_of() and marked_key_of().
  std::array<std::uint32_t, kEverywhere.size> quiet_branches;
};

namespace {

using Table = Taps::Table;
static_assert(std::is_standard_layout_v<Table>);

using gba::kLongestTransfer;

Table& table_of(const ARMCore* cpu) { return *reinterpret_cast<Table*>(cpu->components); }

std::uint16_t mark_of(std::uint32_t address) { return static_cast<std::uint16_t>(address); }

/// The key of a judged branch that has no owners. A target is even, so the low bit holds the mode.
std::uint32_t key_of(const ARMCore* cpu, std::uint32_t target) {
  return target + static_cast<std::uint32_t>(cpu->executionMode);
}

/// A key that belongs to a different mark, so it matches no branch with this mark.
std::uint32_t no_key(std::uint32_t target) { return target + 2; }

/// The key of a judged branch that has owners. Like no_key(), it never matches key_of().
std::uint32_t marked_key_of(const ARMCore* cpu, std::uint32_t target) {
  return key_of(cpu, target) + 4;
}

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

/// The distance at which memory repeats, as far as the marks can tell.
std::uint32_t mirror_distance(Address address) {
  const Address first = gba::unmirrored(address);
  if (gba::kPalettes.contains(first) || gba::kOam.contains(first)) return gba::kOam.size;
  const bool twice =
      gba::kIwram.contains(first) || gba::kVram.contains(first) || gba::kSave.contains(first);
  return twice ? gba::kIwram.size : Taps::kEverywhere.size;
}

void mark_words(Table::Marks& marks, Table::Marks& near_marks, Owner owner, AddressRange range) {
  if (range.size == 0) return;
  range.size = std::min(range.size, Taps::kEverywhere.size);
  const Address first(range.start.value() & ~3U);
  const std::uint32_t size = (range.start - first + range.size + 3) & ~3U;
  const std::uint32_t mirror = mirror_distance(first);
  set_marks(marks, owner, {first, size}, mirror);
  set_marks(near_marks, owner, {first - kLongestTransfer, size + 2 * kLongestTransfer}, mirror);
}

/// `access` has the address that the CPU gave.
template <bool kStores>
void tell(const ARMCore* cpu, Access access) {
  const Table& table = table_of(cpu);
  Owners owners = (kStores ? table.stores : table.loads)[mark_of(access.address.value())];
  if (access.size == 4 && wanted_value(cpu, access.value)) owners |= table.value_owners;
  if (owners == 0) return;
  access.address = gba::unmirrored(Address(access.address.value() & ~(access.size - 1)));
  if constexpr (kStores) {
    table.listener->stored(owners, access);
  } else {
    table.listener->loaded(owners, access);
  }
}

/// Call this before the store.
std::uint32_t value_replaced(const ARMCore* cpu, std::uint32_t address, std::uint32_t size) {
  const Table& table = table_of(cpu);
  if (table.stores[mark_of(address)] == 0) return 0;
  return table.machine->peek(Address(address & ~(size - 1)), size);
}

// Each tap is only a test and a jump. The code for a hit is not inlined, or the tap would have to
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

[[gnu::noinline]] void judge_branch(ARMCore* cpu, std::uint32_t target) {
  Table& table = table_of(cpu);
  // The board's own number for the region is not set at power-on.
  const bool from_bios = cpu->memory.activeRegion == table.machine->board().memory.bios;
  table.untapped.setActiveRegion(cpu, target);
  std::uint32_t& key = table.quiet_branches[mark_of(target)];
  const bool judged = key == marked_key_of(cpu, target) && reg(*cpu, ARM_SP) >= table.stack_limit;
  const Owners owners = table.branches[mark_of(target)];
  if (judged || table.listener->judge({Address(target), from_bios})) {
    key = owners != 0 ? marked_key_of(cpu, target) : key_of(cpu, target);
  }
  if (owners != 0) table.listener->branched(owners, Address(target));
}

void tap_and_judge_branch(ARMCore* cpu, std::uint32_t target) {
  const Table& table = table_of(cpu);
  if (table.quiet_branches[mark_of(target)] != key_of(cpu, target) ||
      reg(*cpu, ARM_SP) < table.stack_limit) [[unlikely]] {
    return judge_branch(cpu, target);
  }
  table.untapped.setActiveRegion(cpu, target);
}

template <auto kFunction, unsigned kShift>
void tap_swi(ARMCore* cpu, int immediate) {
  // SWI numbers from here on are internal to mGBA. Its BIOS uses one in the middle of a call.
  constexpr std::uint32_t kFirstInternal = 0xF0;
  const Table& table = table_of(cpu);
  const std::uint32_t number = static_cast<std::uint32_t>(immediate) >> kShift;
  if (number >= kFirstInternal) return (table.untapped_traps.*kFunction)(cpu, immediate);
  table.listener->swi_began(number);
  (table.untapped_traps.*kFunction)(cpu, immediate);
  table.listener->swi_ended(number);
}

void tap_undefined(ARMCore* cpu, std::uint32_t opcode) {
  // mGBA skips these opcodes, which the Wii U's emulator takes as hints.
  const bool is_hint = cpu->executionMode == MODE_THUMB && (opcode & 0xFFC0U) == 0xE800U;
  if (!is_hint) table_of(cpu).listener->hit_undefined(current_instruction(*cpu));
  table_of(cpu).untapped_traps.hitIllegal(cpu, opcode);
}

[[gnu::noinline]] std::uint32_t tell_load(ARMCore* cpu, std::uint32_t address, std::uint32_t size,
                                          std::uint32_t value) {
  tell<false>(cpu, {Address(address), size, value, 0, current_instruction(*cpu)});
  return value;
}

template <auto kFunction, std::uint32_t kSize>
[[gnu::noinline]] std::uint32_t report_load(ARMCore* cpu, std::uint32_t address, int* cycles) {
  const std::uint32_t value = (table_of(cpu).untapped.*kFunction)(cpu, address, cycles);
  // If `cycles` is null, the load is by DMA or by the emulator itself, and is not reported.
  return cycles != nullptr ? tell_load(cpu, address, kSize, value) : value;
}

template <auto kFunction, std::uint32_t kSize>
std::uint32_t tap_load(ARMCore* cpu, std::uint32_t address, int* cycles) {
  if (table_of(cpu).loads[mark_of(address)] != 0) [[unlikely]]
    return report_load<kFunction, kSize>(cpu, address, cycles);
  return (table_of(cpu).untapped.*kFunction)(cpu, address, cycles);
}

std::uint32_t tap_load_and_value(ARMCore* cpu, std::uint32_t address, int* cycles) {
  if (cycles == nullptr || table_of(cpu).loads[mark_of(address)] != 0) [[unlikely]] {
    return report_load<&ARMMemory::load32, 4>(cpu, address, cycles);
  }
  const std::uint32_t value = table_of(cpu).untapped.load32(cpu, address, cycles);
  return wanted_value(cpu, value) ? tell_load(cpu, address, 4, value) : value;
}

template <auto kFunction, typename Value>
[[gnu::noinline]] void report_store(ARMCore* cpu, std::uint32_t address, Value value, int* cycles) {
  const Access store{Address(address), sizeof value,
                     static_cast<std::make_unsigned_t<Value>>(value),
                     value_replaced(cpu, address, sizeof value), current_instruction(*cpu)};
  (table_of(cpu).untapped.*kFunction)(cpu, address, value, cycles);
  tell<true>(cpu, store);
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
  const Table& table = table_of(cpu);
  const auto registers = static_cast<unsigned>(mask);
  const auto count = static_cast<std::uint32_t>(std::popcount(registers));
  const bool down = (direction & LSM_D) != 0;
  const bool before = (direction & LSM_B) != 0;
  const std::uint32_t first = (base & ~3U) - (down ? 4 * count : 0) + (down == before ? 0 : 4);
  std::array<std::uint32_t, 16> previous{};
  for (std::uint32_t i = 0; kStores && table.near_stores[mark_of(base)] != 0 && i < count; ++i) {
    previous[i] = value_replaced(cpu, first + 4 * i, 4);
  }
  // A load may change the program counter.
  const Address instruction = current_instruction(*cpu);
  const std::uint32_t end =
      (table.untapped.*kMultiple<kStores>)(cpu, base, mask, direction, cycles);

  std::uint32_t i = 0;
  for (unsigned rest = registers; rest != 0; rest &= rest - 1, ++i) {
    const int index = std::countr_zero(rest);
    const std::uint32_t address = first + 4 * i;
    // The program counter is stored three instructions ahead.
    const std::uint32_t value = reg(*cpu, index) + (kStores && index == ARM_PC ? 4 : 0);
    if ((kStores ? table.stores : table.loads)[mark_of(address)] != 0 || wanted_value(cpu, value)) {
      tell<kStores>(cpu, {Address(address), 4, value, previous[i], instruction});
    }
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
  to.load8 = from.load8;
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
  table_->untapped_traps = cpu_.irqh;
  table_->machine = &machine;
  table_->listener = &listener;
  cpu_.irqh.swi16 = tap_swi<&ARMInterruptHandler::swi16, 0>;
  cpu_.irqh.swi32 = tap_swi<&ARMInterruptHandler::swi32, 16>;
  cpu_.irqh.hitIllegal = tap_undefined;
  forget_judgements();
  install();
}

Taps::~Taps() {
  copy_functions(table_->untapped, cpu_.memory);
  cpu_.irqh = table_->untapped_traps;
  cpu_.components = table_->own_components;
}

void Taps::set_extras(Owner owner, const Extras& extras) {
  extras_[static_cast<std::size_t>(owner)] = extras;
  install();
}

/// Gives the CPU the fastest taps that serve every owner.
void Taps::install() {
  ARMMemory& memory = cpu_.memory;
  copy_functions(table_->untapped, memory);
  memory.setActiveRegion = tap_branch;
  memory.store16 = tap_store<&ARMMemory::store16, std::int16_t>;
  memory.store8 = tap_store<&ARMMemory::store8, std::int8_t>;
  table_->values = {};
  table_->value_owners = 0;
  for (std::size_t owner = 0; owner < extras_.size(); ++owner) {
    const Extras& extras = extras_[owner];
    if (extras.halfword_loads) memory.load16 = tap_load<&ARMMemory::load16, 2>;
    if (extras.byte_loads) memory.load8 = tap_load<&ARMMemory::load8, 1>;
    if (extras.judges_branches) memory.setActiveRegion = tap_and_judge_branch;
    if (extras.values.size == 0) continue;
    table_->values = covering(table_->values, extras.values);
    table_->value_owners |= bit(static_cast<Owner>(owner));
  }

  if (table_->value_owners == 0) {
    memory.load32 = tap_load<&ARMMemory::load32, 4>;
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
  const std::uint16_t mark = mark_of(target.value());
  if (table_->branches[mark] == 0) table_->quiet_branches[mark] = no_key(target.value());
  table_->branches[mark] |= bit(owner);
}

void Taps::forget_judgements() {
  for (std::uint32_t target = 0; target < kEverywhere.size; target += 2) {
    table_->quiet_branches[target] = no_key(target);
  }
}

void Taps::set_stack_limit(Address limit) { table_->stack_limit = limit.value(); }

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
