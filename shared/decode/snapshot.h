#pragma once

#include <string>
#include <vector>

#include "decode/ap.h"
#include "decode/proc.h"

namespace procscope {

/// What the engine holds at one moment.
struct Snapshot {
  /// By tree, and then in the order that the engine runs them; orphans come last.
  std::vector<Proc> procs;
  std::vector<Ap> aps;
  /// A sentence for each thing in memory that makes no sense.
  std::vector<std::string> damage;

  const Proc* proc_at(Address address) const;
  const Proc* proc_with_id(LifetimeId id) const;
  const Ap* ap_in_slot(std::uint32_t slot) const;
};

/// Every live proc, once, however broken the links are. Adds to `damage`.
std::vector<Proc> decode_procs(const Guest& guest, std::vector<std::string>& damage);

/// A link between procs that leads nowhere, or that the proc at its other end contradicts.
struct BrokenLink {
  /// The proc that has it; null for a tree's root.
  Address proc;
  /// As in Snapshot::damage.
  std::string sentence;
};
std::vector<BrokenLink> find_broken_links(const Guest& guest);

Snapshot decode_snapshot(const Guest& guest);

}  // namespace procscope
