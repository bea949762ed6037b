#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "guest/text.h"
#include "trace/timeline.h"
#include "trace/tracker.h"

namespace procscope::ui {

/// What a lifetime is called, alive or not.
inline std::string_view lifetime_label(const Timeline& timeline, LifetimeId id) {
  const Span* span = timeline.find(id);
  return span != nullptr ? std::string_view(span->track->label) : "proc";
}

/// Who started a lifetime, and in which of the game's frames.
inline Cause start_of(const Timeline& timeline, const Span& span) {
  return {.frame = timeline.game_frame(span.start_frame()),
          .by = span.started_by,
          .caller = span.start_caller,
          .instruction = span.start_instruction};
}

/// Who ended a lifetime, and in which frame. `by` is 0 if it ended in its own turn.
inline Cause end_of(const Timeline& timeline, const Span& span) {
  return {.frame = timeline.game_frame(span.end_frame()),
          .by = span.by != span.id ? span.by : 0,
          .caller = span.end_caller,
          .instruction = span.end_instruction};
}

/// For a timeline that is partial().
inline std::string what_was_dropped(const Timeline& timeline) {
  return fmt::format("Too much to keep: this shows {}, from frame {} on",
                     counted(timeline.lifetime_count(), "lifetime"),
                     timeline.game_frame(timeline.first_frame()));
}

/// Follows "ended", as in "with its parent".
inline std::string_view how_it_ended(EndReason reason) {
  switch (reason) {
    case EndReason::Script: return "by its own script";
    case EndReason::Parent: return "with its parent";
    case EndReason::Ended: return "by other code";
    case EndReason::Reset: return "by a reset";
    case EndReason::Unknown: break;
  }
  return "for an unknown reason";
}

}  // namespace procscope::ui
