#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analysis/findings.h"
#include "analysis/profiler.h"
#include "analysis/why.h"
#include "debug/breakpoint.h"
#include "debug/stop.h"
#include "debug/target.h"
#include "trace/hit_counts.h"

namespace procscope {

/// All that a client can show of one moment. Immutable, and good for longer than the Debugger.
struct View {
  std::string description;
  Capabilities capabilities;
  /// The Target has a Player: a picture, sound and buttons.
  bool playable = false;
  /// The Target has States: going back replays the game. Otherwise the past is only to look at.
  bool rewinds = false;

  Memory memory;
  std::shared_ptr<const Profile> profile;
  std::shared_ptr<const SymbolTable> symbols;

  /// Empty in a dump.
  std::optional<Frame> frame;
  /// Empty while the game runs.
  std::optional<Stop> stop;
  /// The game or the emulator is gone.
  bool closed = false;
  /// This moment is before the furthest one reached.
  bool past = false;
  /// The frames that `goto` can reach without running anew.
  Frame oldest_frame = 0, newest_frame = 0;

  Snapshot snapshot;
  Tracker tracker;
  HitCounts hits;
  std::vector<Breakpoint> breakpoints;
  std::vector<Finding> findings;
  ProfileReport costs;
  /// Empty unless video is on.
  Picture picture;

  /// The files being written, or empty.
  std::string log_path, recording_path, keys_path;

  Guest guest() const { return {memory, *profile, *symbols}; }
  /// For why(). `guest` is this view's.
  WaitContext waits(const Guest& guest) const {
    return {guest, snapshot, frame ? &tracker : nullptr, frame.value_or(0)};
  }
};

/// What its Target can do, a word each, as in "step" and "rewind".
std::vector<std::string_view> capability_names(const View& view);

}  // namespace procscope
