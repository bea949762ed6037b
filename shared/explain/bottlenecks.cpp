#include "explain/bottlenecks.h"

#include <algorithm>

#include "engines/proc/wording.h"
#include "guest/format.h"

namespace procscope {

namespace {

/// The last proc of the chain. Every chain that leads into the same cycle gives the same proc.
const Proc& root_of(const Chain& chain) {
  if (chain.back_to == nullptr) return *chain.procs.back();
  const auto first = std::ranges::find(chain.procs, chain.back_to->address, &Proc::address);
  return **std::ranges::min_element(first, chain.procs.end(), {}, &Proc::address);
}

}  // namespace

std::vector<Bottleneck> bottlenecks(const WaitContext& context) {
  const Guest& guest = context.guest;
  const Snapshot& snapshot = context.snapshot;
  std::vector<Bottleneck> found;
  for (const Proc& proc : snapshot.procs) {
    const Chain chain = wait_chain(context, proc);
    if (chain.procs.size() == 1 && chain.back_to == nullptr) continue;
    const Address root = root_of(chain).address;
    auto entry = std::ranges::find(found, root, &Bottleneck::proc);
    if (entry == found.end()) entry = found.insert(entry, {.proc = root});
    entry->waiters.push_back(proc.address);
  }
  std::ranges::stable_sort(found, std::greater(),
                           [](const Bottleneck& entry) { return entry.waiters.size(); });

  for (Bottleneck& entry : found) {
    const Proc& root = *snapshot.proc_at(entry.proc);
    std::vector<std::string> names;
    for (const Address waiter : entry.waiters) {
      names.push_back(waiter == entry.proc ? "itself"
                                           : proc_label(guest, *snapshot.proc_at(waiter)));
    }
    entry.sentence = fmt::format("{} holds up {}. It {}", mention(guest, root), listed(names),
                                 chain_text(context, wait_chain(context, root)));
  }
  return found;
}

}  // namespace procscope
