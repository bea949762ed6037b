// What the game reads in order to decide, found by running a copy ahead with every load reported.
#pragma once

#include <vector>

#include "explain/why.h"

namespace procscope {

/// How far back the writers of a routine's variables are looked for.
constexpr Frame kReadingsReach = 3600;

struct RoutineReads {
  /// A few at most. Those that the proc itself does not write come first.
  std::vector<Reading> variables;
  bool buttons = false;
};
/// In the proc's next turn, leaving out the stack and the engine's own data.
RoutineReads variables_read_by(Run& run, const Proc& proc);

std::vector<StoppedTree> stopped_trees(Run& run, const Snapshot& snapshot);

}  // namespace procscope
