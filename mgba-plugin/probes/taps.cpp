#include "mgba-plugin/probes/taps.h"

#include <algorithm>
#include <array>
#include <bit>
#include <type_traits>
#include <utility>

#include "mgba-plugin/machine/gba.h"
#include "mgba-plugin/machine/libmgba.h"

namespace procscope::mgba {

struct Taps::Table {
  /// The CPU is given this copy of its component list, as the shortest way from it to the table.
  std::array<mCPUComponent*, CPU_COMPONENT_MAX> components;
  mCPUComponent** own_components;
  ARMMemory untapped;
  TapListener* listener;
  AddressRange values;
  std::array<std::uint8_t, 0x10000> marks;
};

namespace {

using Table = Taps::Table;
static_assert(std::is_standard_layout_v<Table>);

constexpr std::uint8_t kBranch = 1, kLoad = 2, kStore = 4;
/// A transfer of several registers with this base may touch a marked word.
constexpr std::uint8_t kNearLoad = 8, kNearStore = 16;
constexpr std::uint32_t kLongestTransfer = 16 * 4;

Table& table_of(const ARMCore* cpu) { return *reinterpret_cast<Table*>(cpu->components); }

bool marked(const ARMCore* cpu, std::uint32_t address, std::uint8_t mark) {
  return (table_of(cpu).marks[static_cast<std::uint16_t>(address)] & mark) != 0;
}

bool wanted_value(const ARMCore* cpu, std::uint32_t value) {
  return table_of(cpu).values.contains(Address(value));
}

void set_marks(Table& table, AddressRange range, std::uint8_t mark) {
  for (std::uint32_t i = 0; i < range.size; ++i) {
    const auto index = static_cast<std::uint16_t>(range.start.value() + i);
    table.marks[index] |= mark;
    // IWRAM repeats twice within the table's span.
    if (gba::kIwram.contains(range.start)) table.marks[index ^ gba::kIwram.size] |= mark;
  }
}

void mark_words(Table& table, AddressRange range, std::uint8_t mark, std::uint8_t near_mark) {
  const Address first(range.start.value() & ~3U);
  const std::uint32_t size = (range.start - first + range.size + 3) & ~3U;
  set_marks(table, {first, size}, mark);
  set_marks(table, {first, size + kLongestTransfer}, near_mark);
  set_marks(table, {first - kLongestTransfer, kLongestTransfer}, near_mark);
}

// Each tap is a test and a jump. What follows a hit is kept out of line, or the tap would have to
// save registers first.

[[gnu::noinline]] void report_branch(ARMCore* cpu, std::uint32_t target) {
  table_of(cpu).untapped.setActiveRegion(cpu, target);
  table_of(cpu).listener->branched(Address(target));
}

void tap_branch(ARMCore* cpu, std::uint32_t target) {
  if (marked(cpu, target, kBranch)) [[unlikely]]
    return report_branch(cpu, target);
  table_of(cpu).untapped.setActiveRegion(cpu, target);
}

[[gnu::noinline]] std::uint32_t tell_load(ARMCore* cpu, std::uint32_t address,
                                          std::uint32_t value) {
  table_of(cpu).listener->loaded(gba::unmirrored(Address(address)), value);
  return value;
}

[[gnu::noinline]] void tell_store(ARMCore* cpu, std::uint32_t address, std::uint32_t value) {
  table_of(cpu).listener->stored(gba::unmirrored(Address(address)), value);
}

template <auto kFunction>
[[gnu::noinline]] std::uint32_t report_load(ARMCore* cpu, std::uint32_t address, int* cycles) {
  const std::uint32_t value = (table_of(cpu).untapped.*kFunction)(cpu, address, cycles);
  // With no counter it is DMA, or the emulator's own look.
  return cycles != nullptr ? tell_load(cpu, address, value) : value;
}

template <auto kFunction>
std::uint32_t tap_load(ARMCore* cpu, std::uint32_t address, int* cycles) {
  if (marked(cpu, address, kLoad)) [[unlikely]]
    return report_load<kFunction>(cpu, address, cycles);
  return (table_of(cpu).untapped.*kFunction)(cpu, address, cycles);
}

std::uint32_t tap_load_and_value(ARMCore* cpu, std::uint32_t address, int* cycles) {
  if (cycles == nullptr || marked(cpu, address, kLoad)) [[unlikely]] {
    return report_load<&ARMMemory::load32>(cpu, address, cycles);
  }
  const std::uint32_t value = table_of(cpu).untapped.load32(cpu, address, cycles);
  return wanted_value(cpu, value) ? tell_load(cpu, address, value) : value;
}

template <auto kFunction, typename Value>
[[gnu::noinline]] void report_store(ARMCore* cpu, std::uint32_t address, Value value, int* cycles) {
  (table_of(cpu).untapped.*kFunction)(cpu, address, value, cycles);
  tell_store(cpu, address, static_cast<std::make_unsigned_t<Value>>(value));
}

template <auto kFunction, typename Value, bool kByValue = false>
void tap_store(ARMCore* cpu, std::uint32_t address, Value value, int* cycles) {
  if (marked(cpu, address, kStore) ||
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
    const std::uint32_t value = reg(*cpu, std::countr_zero(rest));
    if (!marked(cpu, address, kStores ? kStore : kLoad) && !wanted_value(cpu, value)) continue;
    if constexpr (kStores) {
      tell_store(cpu, address, value);
    } else {
      tell_load(cpu, address, value);
    }
  }
  return end;
}

template <bool kStores, bool kByValue>
std::uint32_t tap_multiple(ARMCore* cpu, std::uint32_t base, int mask, LSMDirection direction,
                           int* cycles) {
  if (marked(cpu, base, kStores ? kNearStore : kNearLoad) ||
      (kByValue && base != reg(*cpu, ARM_SP) && gba::is_ram(Address(base)))) [[unlikely]] {
    return report_multiple<kStores>(cpu, base, mask, direction, cycles);
  }
  return (table_of(cpu).untapped.*kMultiple<kStores>)(cpu, base, mask, direction, cycles);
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

}  // namespace

Taps::Taps(ARMCore& cpu, TapListener& listener) : cpu_(cpu), table_(std::make_unique<Table>()) {
  std::copy_n(cpu.components, CPU_COMPONENT_MAX, table_->components.begin());
  table_->own_components = std::exchange(cpu.components, table_->components.data());
  table_->untapped = cpu.memory;
  table_->listener = &listener;
  set_extras({});
}

Taps::~Taps() {
  copy_functions(table_->untapped, cpu_.memory);
  cpu_.components = table_->own_components;
}

void Taps::set_extras(const Extras& extras) {
  ARMMemory& memory = cpu_.memory;
  copy_functions(table_->untapped, memory);
  table_->values = extras.values;

  memory.setActiveRegion = tap_branch;
  if (extras.values.size == 0) {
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
  if (extras.halfword_loads) memory.load16 = tap_load<&ARMMemory::load16>;
  if (extras.narrow_stores) {
    memory.store16 = tap_store<&ARMMemory::store16, std::int16_t>;
    memory.store8 = tap_store<&ARMMemory::store8, std::int8_t>;
  }
}

void Taps::mark_loads(AddressRange range) { mark_words(*table_, range, kLoad, kNearLoad); }

void Taps::mark_stores(AddressRange range) { mark_words(*table_, range, kStore, kNearStore); }

void Taps::mark_branch(Address target) {
  table_->marks[static_cast<std::uint16_t>(target.value())] |= kBranch;
}

void Taps::unmark_branch(Address target) {
  table_->marks[static_cast<std::uint16_t>(target.value())] &= 0xFF ^ kBranch;
}

void Taps::mark_everything() { table_->marks.fill(0xFF); }

void Taps::unmark_everything() { table_->marks.fill(0); }

}  // namespace procscope::mgba
