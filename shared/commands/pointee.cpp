#include "commands/pointee.h"

#include <algorithm>

namespace procscope {

Pointee pointee_of(const View& view, Address address) {
  using Kind = Pointee::Kind;
  if (!address) return {};
  const Symbol* symbol = view.symbols->containing(address);
  const Proc* proc = view.snapshot.proc_at(address);
  if (const auto slot = view.profile->slot_of(address)) {
    return {proc != nullptr ? Kind::Proc : Kind::FreeProcSlot, slot, proc, symbol};
  }
  if (const auto slot = view.profile->ap_slot_of(address)) {
    return {Kind::ApSlot, slot, nullptr, symbol};
  }
  // Any bytes can be decoded as a script, so only an address that has run counts as a script.
  const auto runs_it = [&](const Proc& it) { return it.script == address || it.cursor == address; };
  if (view.hits.count(address) != 0 || std::ranges::any_of(view.snapshot.procs, runs_it)) {
    return {.kind = Kind::Script, .symbol = symbol};
  }
  const bool played = std::ranges::count(view.snapshot.aps, address, &Ap::definition) != 0;
  return {.kind = played ? Kind::ApDefinition : Kind::Other, .symbol = symbol};
}

}  // namespace procscope
