#include "mgba-plugin/probes/watches.h"

#include <algorithm>
#include <utility>

#include "mgba-plugin/machine/gba.h"

namespace procscope::mgba {

void Watches::watch(std::span<const AddressRange> ranges) {
  if (std::ranges::equal(ranges, watches_, {}, {}, &Watch::range)) return;
  watches_.clear();
  taps_.unmark_all(Owner::Watches);
  taps_.set_extras(Owner::Watches, {.narrow_stores = !ranges.empty()});
  for (const AddressRange& range : ranges) {
    taps_.mark_stores(Owner::Watches, range);
    watches_.push_back({range, value_of(range)});
  }
  // mGBA's RegisterRamReset clears memory with no store, but then it clears this register with one.
  if (!ranges.empty()) taps_.mark_stores(Owner::Watches, {gba::kDmaControls[0], 4});
}

void Watches::refresh() {
  for (Watch& watch : watches_) watch.value = value_of(watch.range);
}

void Watches::check(Address writer) {
  for (Watch& watch : watches_) {
    const std::uint32_t value = value_of(watch.range);
    if (value == watch.value) continue;
    events_.emit({.kind = EventKind::Write,
                  .address = watch.range.start,
                  .value = value,
                  .previous = std::exchange(watch.value, value),
                  .caller = writer});
  }
}

std::uint32_t Watches::value_of(AddressRange range) const {
  return memory_.read(range.start, range.size).value_or(0);
}

}  // namespace procscope::mgba
