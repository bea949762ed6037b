#pragma once

#include <string_view>

#include "trace/timeline.h"

namespace procscope::ui {

/// What a lifetime is called, alive or not.
inline std::string_view lifetime_label(const Timeline& timeline, LifetimeId id) {
  const Span* span = timeline.find(id);
  return span != nullptr ? std::string_view(span->track->label) : "proc";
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
