#include "mgba-plugin/probes/watches.h"

#include <algorithm>
#include <utility>

#include "target/gba.h"

namespace procscope::mgba {

void Watches::watch(std::span<const AddressRange> ranges) {
  if (std::ranges::equal(ranges, watches_, {}, {}, &Watch::range)) return;
  watches_.clear();
  taps_.unmark_all(Owner::Watches);
  for (const AddressRange& range : ranges) {
    taps_.mark_stores(Owner::Watches, range);
    watches_.push_back({range});
  }
  refresh();
}

void Watches::refresh() {
  for (Watch& watch : watches_) watch.value = machine_.peek(watch.range.start, watch.range.size);
}

void Watches::stored(const Store& store) {
  // A byte that is stored to video memory changes its whole halfword.
  const AddressRange changed{Address(store.address.value() & ~1U), std::max(store.size, 2U)};
  for (Watch& watch : watches_) {
    if (gba::overlap(changed, {gba::unmirrored(watch.range.start), watch.range.size})) {
      check(watch, store.instruction);
    }
  }
}

void Watches::check_all(Address writer) {
  for (Watch& watch : watches_) check(watch, writer);
}

void Watches::check(Watch& watch, Address writer) {
  const std::uint32_t value = machine_.peek(watch.range.start, watch.range.size);
  if (value == watch.value) return;
  events_.emit({.kind = EventKind::Write,
                .address = watch.range.start,
                .value = value,
                .previous = std::exchange(watch.value, value),
                .caller = writer});
}

}  // namespace procscope::mgba
