#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "decode/guest.h"
#include "decode/proc.h"

namespace procscope {

/// What each proc's slot held when that proc started. The engine does not clear a proc's own data,
/// so a byte that is still the same may be left over from the previous proc in that slot.
class Leftovers {
 public:
  /// Call it at the start of lifetime `id`, while memory is as it was then.
  void note_start(const Guest& guest, Address proc, LifetimeId id) {
    const auto slot = guest.profile.slot_of(proc);
    const auto bytes = guest.memory.bytes(proc, guest.profile.proc.size);
    if (!slot || bytes.empty()) return;
    ids_.resize(guest.profile.proc.slots);
    bytes_.resize(ids_.size() * bytes.size());
    ids_[*slot] = id;
    std::ranges::copy(bytes, bytes_.data() + *slot * bytes.size());
  }

  /// The whole slot. Empty if the proc's start was not seen.
  std::span<const std::uint8_t> of(const Proc& proc) const {
    if (proc.id == 0 || proc.slot >= ids_.size() || ids_[proc.slot] != proc.id) return {};
    const std::size_t size = bytes_.size() / ids_.size();
    return std::span(bytes_).subspan(proc.slot * size, size);
  }

  std::size_t size_in_bytes() const { return bytes_.size() + ids_.size() * sizeof(LifetimeId); }

 private:
  std::vector<LifetimeId> ids_;
  Bytes bytes_;
};

}  // namespace procscope
