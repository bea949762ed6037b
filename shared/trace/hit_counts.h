#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "guest/address.h"

namespace procscope {

/// How often each instruction was dispatched. Kept in one vector, because it is copied every frame.
class HitCounts {
 public:
  void add(Address at) {
    auto entry = std::ranges::lower_bound(entries_, at, {}, &Entry::at);
    if (entry == entries_.end() || entry->at != at) {
      if (entries_.size() == kLimit) return;
      entry = entries_.insert(entry, {at, 0});
    }
    ++entry->count;
  }

  std::uint64_t count(Address at) const {
    const auto entry = std::ranges::lower_bound(entries_, at, {}, &Entry::at);
    return entry != entries_.end() && entry->at == at ? entry->count : 0;
  }

  std::size_t size_in_bytes() const { return entries_.size() * sizeof(Entry); }

 private:
  /// Several times the number of instructions in a game. Only a corrupt cursor reaches this limit.
  static constexpr std::size_t kLimit = 65536;

  struct Entry {
    Address at;
    std::uint64_t count;
  };
  std::vector<Entry> entries_;
};

}  // namespace procscope
