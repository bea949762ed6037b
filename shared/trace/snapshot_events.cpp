#include "trace/snapshot_events.h"

#include <algorithm>
#include <unordered_set>

namespace procscope {

namespace {

Event at(const Event& now, EventKind kind) {
  return {.kind = kind, .frame = now.frame, .clock = now.clock};
}

Event start_of(const Proc& proc, const Event& now, bool existing) {
  Event event = at(now, EventKind::Start);
  event.proc = proc.address;
  event.address = proc.script;
  event.value = proc.parent ? proc.parent.value() : proc.tree.value_or(0);
  event.existing = existing;
  return event;
}

Event ap_event(EventKind kind, const Ap& ap, const Event& now, bool existing) {
  Event event = at(now, kind);
  event.ap = ap.address;
  event.address = ap.definition;
  event.existing = existing;
  return event;
}

bool has(const Snapshot& snapshot, const Ap& ap) {
  const Ap* other = snapshot.ap_in_slot(ap.slot);
  return other != nullptr && other->definition == ap.definition;
}

}  // namespace

std::vector<Event> attach_events(const Snapshot& snapshot, const Event& now) {
  std::vector<Event> events;
  events.reserve(snapshot.procs.size() + snapshot.aps.size() + 1);
  for (const Proc& proc : snapshot.procs) events.push_back(start_of(proc, now, true));
  for (const Ap& ap : snapshot.aps) events.push_back(ap_event(EventKind::ApCreate, ap, now, true));
  events.push_back(at(now, EventKind::Attached));
  return events;
}

std::vector<Event> events_between(const Snapshot& before, const Snapshot& after, const Event& now) {
  // A proc counts as new if its parent is new. One pass is enough, because parents come first.
  std::unordered_set<Address> survivors;
  for (const Proc& proc : after.procs) {
    const Proc* old = before.proc_at(proc.address);
    if (old != nullptr && old->script == proc.script && old->parent == proc.parent &&
        (!proc.parent || proc.orphan || survivors.contains(proc.parent))) {
      survivors.insert(proc.address);
    }
  }

  std::vector<Event> events;
  for (const Proc& proc : before.procs) {
    if (survivors.contains(proc.address)) continue;
    events.push_back(at(now, EventKind::End));
    events.back().proc = proc.address;
  }
  // Children end first.
  std::ranges::reverse(events);
  for (const Ap& ap : before.aps) {
    if (!has(after, ap)) events.push_back(ap_event(EventKind::ApFree, ap, now, false));
  }
  for (const Proc& proc : after.procs) {
    if (!survivors.contains(proc.address)) events.push_back(start_of(proc, now, false));
  }
  for (const Ap& ap : after.aps) {
    if (!has(before, ap)) events.push_back(ap_event(EventKind::ApCreate, ap, now, false));
  }
  return events;
}

}  // namespace procscope
