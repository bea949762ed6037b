#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explain/blame.h"
#include "explain/bottlenecks.h"
#include "explain/explained_finding.h"

namespace procscope {

/// A variable that a waiting routine reads, or that keeps a tree from running.
struct Reading {
  AddressRange range;
  /// Printable.
  std::string name;
  std::uint32_t value = 0;
  /// Its last write or, for a lock, the write that took the lock. Empty if none was found.
  std::optional<Blame> writer;
};

/// A tree that has procs, but that the main loop skips.
struct StoppedTree {
  std::uint32_t tree = 0;
  /// The variable that makes the tree run again when it is cleared on a copy of the game.
  std::optional<Reading> lock;
};

/// Why a game, or one proc, is stuck. The first checks are whether the game is alive and whether
/// the tree runs, because otherwise the waiting proc is not the cause.
struct Why {
  /// The crash or hang, if the game is dead or has restarted by itself.
  std::optional<ExplainedFinding> failure;
  bool dead = false;
  std::vector<StoppedTree> stopped_trees;
  /// For one proc.
  std::optional<Wait> wait;
  /// For the whole game. Empty if it is dead.
  std::vector<Bottleneck> bottlenecks;
  /// What the routine at the root of the wait reads.
  std::vector<Reading> readings;
  /// The line to look at.
  std::optional<SourceLine> source;
  /// All of it in words, the cause first. Printable.
  std::vector<std::string> sentences;
};

/// `context` is the moment that is being looked at, and `proc` one of its procs or null. If `run`
/// can be replayed, a copy of the game is run ahead from there. Throws Interrupted.
Why explain_why(Run& run, std::span<const ExplainedFinding> findings, const WaitContext& context,
                const Proc* proc);

}  // namespace procscope
