// What keeps each proc from going on: the graph that `why` explains and the deadlock rule searches.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "decode/snapshot.h"

namespace procscope {

struct Hold {
  enum class Kind : std::uint8_t {
    None,
    Orphaned,
    Paused,
    AncestorPaused,
    BlockingChild,
    /// By native code, with no blocking child.
    Locked,
    LockUnderflow,
    FollowsParent,
    /// A while instruction on a script or a name.
    Exists,
    Condition,
    Sleep,
    Break,
    Repeat,
    Block,
    /// On an instruction that the profile does not describe, which may be a wait.
    Unknown,
  };
  Kind kind = Kind::None;
  /// The procs that all have to end, or be released, first. They point into the snapshot.
  std::vector<const Proc*> on;
};

/// Whether a lock count is so high that it must have gone below zero.
bool has_underflowed(const ProcLayout& layout, std::uint32_t lock);

Hold hold_of(const Guest& guest, const Snapshot& snapshot, const Proc& proc);

/// A proc, one that it waits on, and so on.
struct Chain {
  std::vector<const Proc*> procs;
  /// If the chain has a cycle, the earlier proc that its last proc waits on.
  const Proc* back_to = nullptr;
};

/// The procs that a proc waits on.
using WaitsOn = std::function<std::vector<const Proc*>(const Proc&)>;

/// If a proc waits on several, follows one that leads into a cycle, or else the first.
Chain chain_from(const Proc& proc, const WaitsOn& waits_on);
Chain chain_from(const Guest& guest, const Snapshot& snapshot, const Proc& proc);

}  // namespace procscope
