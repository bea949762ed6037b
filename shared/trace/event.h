#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "decode/guest.h"

namespace procscope {

/// Each kind says which of Event's other fields it fills. Routines and callers have no Thumb bit.
enum class EventKind : std::uint8_t {
  /// The Target has reported all that was alive before it began to watch, as Start and ApCreate
  /// events with `existing` set. It comes first, and again after each Gap.
  Attached,
  /// The last event of `frame`.
  FrameEnd,
  /// Every proc and AP is gone, with no call.
  Reset,
  /// Events were lost, for the reason in `why`.
  Gap,

  /// Game code asks for a start, which may fail. `address` is the script, `value` the parent
  /// argument. `caller`, `by`, `at`.
  StartCall,
  /// `proc` has begun with the script at `address`; its first Instruction follows. `value` is its
  /// parent field. `caller`, `by`, `existing`.
  Start,
  /// Game code asks to end a proc. `proc` is the argument, which may be invalid. `address` is where
  /// that pointer was last loaded from, if a PointerStore reported that place. `caller`, `by`,
  /// `at`.
  EndCall,
  /// `proc` has been freed. `address` is its name field, where that can be told.
  End,

  /// `proc` is about to carry out the instruction at `address`.
  Instruction,
  /// The engine calls the repeat or end callback at `address` for `proc`.
  Callback,
  /// The innermost Instruction's handler, or Callback, is done. A Target that has this kind sends
  /// one for each, properly nested, whenever it is asked for it.
  Return,
  InterruptEnter,
  InterruptReturn,

  /// The lock count of `proc` went from `previous` to `value`. `caller` is the writer.
  Lock,
  /// The watched range that starts at `address` changed from `previous` to `value`. `caller` is
  /// the writer, or else `by` and `at` are the instruction during which it changed.
  Write,
  /// The address of the slot `proc` was stored at `address`, outside the stack and the links.
  PointerStore,

  /// Game code asks for an AP, which may fail. `address` is the definition. `caller`.
  ApCreateCall,
  /// `ap` is in use, with the definition at `address`. `caller`, `existing`.
  ApCreate,
  /// `ap` is about to switch to the animation `value`. `caller`.
  ApSwitch,
  /// `ap` is about to be drawn, at x = the low half of `value` and y = the high half. `caller`.
  ApDraw,
  ApFree,
};
inline constexpr std::size_t kEventKinds = static_cast<std::size_t>(EventKind::ApFree) + 1;

class EventMask {
 public:
  constexpr EventMask() = default;
  constexpr EventMask(std::initializer_list<EventKind> kinds) {
    for (const EventKind kind : kinds) bits_ |= 1U << static_cast<unsigned>(kind);
  }
  static constexpr EventMask all() { return from_bits(~0U); }

  constexpr bool has(EventKind kind) const { return covers({kind}); }
  constexpr bool covers(EventMask other) const { return (bits_ & other.bits_) == other.bits_; }
  constexpr EventMask operator|(EventMask other) const { return from_bits(bits_ | other.bits_); }
  constexpr EventMask operator&(EventMask other) const { return from_bits(bits_ & other.bits_); }
  constexpr EventMask& operator|=(EventMask other) { return *this = *this | other; }
  constexpr bool operator==(const EventMask&) const = default;

 private:
  static constexpr EventMask from_bits(std::uint32_t bits) {
    EventMask mask;
    mask.bits_ = bits;
    return mask;
  }
  std::uint32_t bits_ = 0;
};

/// Something that the guest did.
struct Event {
  EventKind kind = EventKind::FrameEnd;
  Frame frame = 0;
  /// Emulated time since frame 0 began, in the Target's ticks. It never goes back, not even at a
  /// reset, and a replay gives the same. Where there is no clock it moves once a frame.
  std::uint64_t clock = 0;

  /// Slot addresses.
  Address proc, ap;
  Address address;
  std::uint32_t value = 0;
  std::uint32_t previous = 0;
  /// The instruction of native code that made the call or the write; null if unknown.
  Address caller;
  /// The slot of the running proc, and its script instruction. Set only by a Target that has no
  /// Return events, and only when it is sure. With Return events the Tracker works these out, and
  /// they stay null.
  Address by, at;
  bool existing = false;
  /// A string literal.
  const char* why = nullptr;
};

class EventSink {
 public:
  virtual ~EventSink() = default;
  /// Returns whether the guest should stop here. It must not throw, because emulator code may be on
  /// the call stack.
  virtual bool on_event(const Event& event) = 0;
};

}  // namespace procscope
