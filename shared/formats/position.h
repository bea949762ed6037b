#pragma once

#include <compare>
#include <cstdint>
#include <limits>

#include "trace/event.h"

namespace procscope {

/// A moment of a run. Replaying to the same position gives the same machine.
///
/// One CPU instruction has one clock value, which all of its events share. So there are two
/// positions for each clock value: before the instruction, and after its events.
struct Position {
  enum class Phase : std::uint8_t { FrameStart, BeforeInstruction, AfterEvents };

  Frame frame = 0;
  /// As Event::clock; 0 at the start of the frame.
  std::uint64_t clock = 0;
  Phase phase = Phase::FrameStart;

  static constexpr Position start_of(Frame frame) { return {frame}; }
  static constexpr Position before(Frame frame, std::uint64_t clock) {
    return {frame, clock, Phase::BeforeInstruction};
  }
  static constexpr Position after(Frame frame, std::uint64_t clock) {
    return {frame, clock, Phase::AfterEvents};
  }
  /// Where a stop at `event` leaves the game. The end of one frame is the start of the next.
  static constexpr Position after(const Event& event) {
    return event.kind == EventKind::FrameEnd ? start_of(event.frame + 1)
                                             : after(event.frame, event.clock);
  }

  constexpr bool starts_frame() const { return phase == Phase::FrameStart; }
  /// The first frame that has not begun.
  constexpr Frame next_frame() const { return starts_frame() ? frame : frame + 1; }
  /// The last position that is earlier than this one, as a limit for a search.
  constexpr Position previous() const {
    if (phase == Phase::AfterEvents) return before(frame, clock);
    if (clock != 0) return after(frame, clock - 1);
    if (!starts_frame() || frame == 0) return start_of(frame);
    return after(frame - 1, std::numeric_limits<std::uint64_t>::max());
  }

  // NOLINTNEXTLINE(modernize-use-nullptr): as for Address.
  constexpr auto operator<=>(const Position&) const = default;
};

}  // namespace procscope
