#pragma once

#include <vector>

#include "decode/snapshot.h"
#include "trace/event.h"

namespace procscope {

/// The Start and ApCreate events for all that is alive, parents first, and then Attached.
/// Each takes its frame and clock from `now`.
std::vector<Event> attach_events(const Snapshot& snapshot, const Event& now);

/// The ends and starts that would turn one snapshot into the next, for a Target without hooks. It
/// misses a proc that started and ended between the two, and a slot that was reused for the same
/// script and parent.
std::vector<Event> events_between(const Snapshot& before, const Snapshot& after, const Event& now);

/// The kinds that such a Target reports.
constexpr EventMask kSnapshotEvents = {
    EventKind::Attached, EventKind::FrameEnd, EventKind::Gap,   EventKind::Start,
    EventKind::End,      EventKind::ApCreate, EventKind::ApFree};

}  // namespace procscope
