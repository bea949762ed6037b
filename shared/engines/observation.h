#pragma once

#include "engines/event/trail.h"
#include "engines/findings.h"
#include "engines/proc/leftovers.h"
#include "engines/proc/profiler.h"
#include "trace/hit_counts.h"
#include "trace/tracker.h"

namespace procscope {

/// All that is computed from events. Going back in time is restoring a copy.
struct Observation {
  Tracker tracker;
  Findings findings;
  Profiler profiler;
  HitCounts hits;
  Leftovers leftovers;
  EventTrail event_scripts;

  /// About how much memory a copy takes.
  std::size_t size_in_bytes() const {
    return tracker.size_in_bytes() + findings.size_in_bytes() + profiler.size_in_bytes() +
           hits.size_in_bytes() + leftovers.size_in_bytes() + event_scripts.size_in_bytes();
  }
};

}  // namespace procscope
