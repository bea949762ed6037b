// Finds the variables that a wait depends on, by running a copy of the game ahead with every load
// reported.
#pragma once

#include <vector>

#include "explain/why.h"

namespace procscope {

/// How many frames back to search for the writers of a routine's variables.
constexpr Frame kReadingsReach = 3600;

struct RoutineReads {
  /// A few at most. Those that the proc itself does not write come first.
  std::vector<Reading> variables;
  bool buttons = false;
};
/// The variables that the proc reads in its next turn, except the stack and the engine's own data.
RoutineReads variables_read_by(Run& run, const Proc& proc);

std::vector<StoppedTree> stopped_trees(Run& run, const Snapshot& snapshot);

}  // namespace procscope
