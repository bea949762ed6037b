#pragma once

#include <cstdint>
#include <deque>

#include "mgba-plugin/machine/machine.h"
#include "trace/event.h"

namespace procscope::mgba {

/// Where events leave the emulator: it stamps them, drops those that nobody wants, and holds the
/// machine when the sink says so.
class EventQueue {
 public:
  /// Where the run is, counting on through resets and loaded states.
  struct Time {
    Frame frame = 0;
    std::uint64_t clock = 0;
  };

  explicit EventQueue(Machine& machine) : machine_(machine) {}

  Time now() const { return {frame_, machine_.cycles() + clock_offset_}; }
  /// Before the instruction that is under way, or between two before the next one.
  Position before_now() const { return Position::before(frame_, now().clock); }
  /// Says what time it is, after the machine's own count has jumped.
  void set_time(Time time);
  void next_frame() { ++frame_; }

  void set_wanted(EventMask kinds) { wanted_ = kinds; }
  EventMask wanted() const { return wanted_; }
  bool wants(EventKind kind) const { return wanted_.has(kind); }

  /// Events go to `sink` until close(), beginning with those that were waiting.
  void open(EventSink& sink);
  void close() { sink_ = nullptr; }
  bool is_open() const { return sink_ != nullptr; }
  /// The sink has asked to stop since open().
  bool stopped() const { return stopped_; }
  /// Forgets the events that are waiting.
  void discard() { waiting_.clear(); }

  void emit(Event event) {
    if (wants(event.kind)) send(event);
  }

 private:
  void send(Event& event);
  void deliver(const Event& event);

  Machine& machine_;
  Frame frame_ = 0;
  std::uint64_t clock_offset_ = 0;
  EventMask wanted_;

  EventSink* sink_ = nullptr;
  bool stopped_ = false;
  std::uint64_t stop_clock_ = 0;
  /// What came while the queue was closed, or after a stop: DMA cannot be held half way.
  std::deque<Event> waiting_;
};

}  // namespace procscope::mgba
