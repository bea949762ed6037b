#pragma once

#include <deque>
#include <vector>

#include "trace/event.h"

namespace procscope {

/// The events that wait for a sink, and the frame and clock that the next one takes. Both sources
/// of events write to one, so that time goes on when one takes over from the other.
struct EventQueue {
  struct Entry {
    Event event;
    /// The game has run past it.
    bool stale = false;
  };

  std::deque<Entry> entries;
  Frame frame = 0;
  std::uint64_t clock = 0;

  Event now(EventKind kind = EventKind::FrameEnd) const {
    return {.kind = kind, .frame = frame, .clock = clock};
  }
  void push(const Event& event, bool stale = false) {
    entries.push_back({event, stale});
    if (event.kind == EventKind::FrameEnd) ++frame;
  }
  void push(const std::vector<Event>& events) {
    for (const Event& event : events) push(event);
  }
  void push_gap(const char* why) {
    Event gap = now(EventKind::Gap);
    gap.why = why;
    push(gap);
  }
};

}  // namespace procscope
