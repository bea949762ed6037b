#pragma once

#include <cstdint>
#include <deque>

#include "mgba-plugin/machine/machine.h"
#include "trace/event.h"

namespace procscope::mgba {

/// Sends events out of the emulator. It gives each its frame and clock, drops the kinds that are
/// not wanted, and pauses the machine when the sink asks to stop.
class EventQueue {
 public:
  /// The time in the run. It keeps counting across resets and loaded states.
  struct Time {
    Frame frame = 0;
    std::uint64_t clock = 0;
  };

  explicit EventQueue(Machine& machine) : machine_(machine) {}

  Time now() const { return {frame_, machine_.cycles() + clock_offset_}; }
  /// The position before the current instruction or, between instructions, before the next one.
  Position before_now() const { return Position::before(frame_, now().clock); }
  /// Sets the time. Call this after the machine's own cycle count has jumped.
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
  /// Events that came while the queue was closed, or after a stop: a DMA cannot be paused half way.
  std::deque<Event> waiting_;
};

}  // namespace procscope::mgba
