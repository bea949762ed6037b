#include "mgba-plugin/probes/event_queue.h"

namespace procscope::mgba {

void EventQueue::set_time(Time time) {
  frame_ = time.frame;
  clock_offset_ = time.clock - machine_.cycles();
}

void EventQueue::open(EventSink& sink) {
  sink_ = &sink;
  stopped_ = false;
  while (!waiting_.empty() && (!stopped_ || waiting_.front().clock == stop_clock_)) {
    deliver(waiting_.front());
    waiting_.pop_front();
  }
}

void EventQueue::send(Event& event) {
  const Time time = now();
  event.frame = time.frame;
  event.clock = time.clock;
  if (is_open() && (!stopped_ || event.clock == stop_clock_)) return deliver(event);
  waiting_.push_back(event);
}

void EventQueue::deliver(const Event& event) {
  if (!sink_->on_event(event)) return;
  stopped_ = true;
  stop_clock_ = event.clock;
  machine_.hold();
}

}  // namespace procscope::mgba
