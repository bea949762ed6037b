#include "mgba-plugin/probes/cpu/memory_probes.h"

#include <algorithm>
#include <utility>

namespace procscope::mgba {

void MemoryProbes::listen(CpuListener* listener, const CpuProbes& probes) {
  listener_ = listener;
  const CpuProbes none;
  const CpuProbes& wanted = listener != nullptr ? probes : none;
  std::vector<AddressRange> ranges = wanted.stores;
  for (AddressRange& range : ranges) range.start = gba::unmirrored(range.start);
  if (ranges == ranges_ && wanted.every_store == every_store_ && wanted.every_load == every_load_) {
    return;
  }
  ranges_ = std::move(ranges);
  every_store_ = wanted.every_store;
  every_load_ = wanted.every_load;

  taps_.unmark_all(Owner::MemoryProbes);
  for (const AddressRange& range : ranges_) taps_.mark_stores(Owner::MemoryProbes, range);
  if (every_store_) taps_.mark_stores(Owner::MemoryProbes, Taps::kEverywhere);
  if (every_load_) taps_.mark_loads(Owner::MemoryProbes, Taps::kEverywhere);
  taps_.set_extras(Owner::MemoryProbes, {.halfword_loads = every_load_, .byte_loads = every_load_});
}

void MemoryProbes::loaded(const Access& load) {
  if (!writers_.in_swi())
    listener_->loaded({load.address, load.size, load.value, load.instruction});
}

void MemoryProbes::stored(const Access& store) {
  const auto is_hit = [&](AddressRange range) {
    return gba::overlap(range, {store.address, store.size});
  };
  if (every_store_ || std::ranges::any_of(ranges_, is_hit)) {
    listener_->stored(writers_.describe(store));
  }
}

void MemoryProbes::before_clearing() {
  if (ranges_.empty()) return;
  for (const AddressRange& region :
       {gba::kEwram, gba::kIwram, gba::kPalettes, gba::kVram, gba::kOam}) {
    for (Address word = region.start; region.contains(word); word = word + 4) {
      const auto is_hit = [&](AddressRange range) { return gba::overlap(range, {word, 4}); };
      if (std::ranges::none_of(ranges_, is_hit)) continue;
      const std::uint32_t value = machine_.peek(word, 4);
      if (value != 0) uncleared_.push_back({.address = word, .size = 4, .previous = value});
    }
  }
}

void MemoryProbes::after_clearing() {
  for (const Access& word : std::exchange(uncleared_, {})) {
    if (machine_.peek(word.address, 4) == 0) listener_->stored(writers_.describe(word));
  }
}

}  // namespace procscope::mgba
