#pragma once

#include <deque>
#include <vector>

#include "trace/event.h"

namespace procscope {

/// The events that wait for a sink, and the frame and clock for the next event. The agent and the
/// snapshot poller share one queue, so that time continues when one takes over from the other.
struct EventQueue {
  std::deque<Event> events;
  Frame frame = 0;
  std::uint64_t clock = 0;

  Event now(EventKind kind = EventKind::FrameEnd) const {
    return {.kind = kind, .frame = frame, .clock = clock};
  }
  void push(const Event& event) {
    events.push_back(event);
    if (event.kind == EventKind::FrameEnd) ++frame;
  }
  void push(const std::vector<Event>& several) {
    for (const Event& event : several) push(event);
  }
  void push_gap(const char* why) {
    Event gap = now(EventKind::Gap);
    gap.why = why;
    push(gap);
  }
};

}  // namespace procscope
