#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "debug/breakpoint.h"
#include "engines/proc/waits.h"
#include "explain/event/waits.h"
#include "explain/explained_finding.h"
#include "history/history.h"

namespace procscope {

/// The files being written, or empty.
struct OutputPaths {
  std::string log, recording, keys;
};

/// All that a client can show of one moment. Immutable, and stays valid after the Debugger is gone.
struct View {
  std::string description;
  Capabilities capabilities;
  /// The Target has a Player: a picture, sound and buttons.
  bool playable = false;
  /// The Target has States: going back replays the game. Otherwise the past can only be viewed.
  bool rewinds = false;

  Memory memory;
  std::shared_ptr<const Profile> profile;
  std::shared_ptr<const SymbolTable> symbols;
  DebugInfo debug_info;
  std::shared_ptr<const SourceFiles> sources = std::make_shared<SourceFiles>();
  /// Empty and null unless the Target has a CPU.
  std::optional<Registers> registers;
  Disassembler disassembler = nullptr;
  /// How long ago the main loop last ran; 0 if that is not known.
  Frame frames_without_main_loop = 0;

  /// Empty in a dump.
  std::optional<Frame> frame;
  /// Empty while the game runs.
  std::optional<Stop> stop;
  /// The game or the emulator is gone.
  bool closed = false;
  /// This moment is before the furthest one reached.
  bool past = false;
  /// The frames that `goto` can reach without playing new frames.
  Frame oldest_frame = 0, newest_frame = 0;

  Snapshot snapshot;
  Tracker tracker;
  HitCounts hits;
  Leftovers leftovers;
  std::vector<Breakpoint> breakpoints;
  std::vector<ExplainedFinding> findings;
  CostReport costs;
  /// Empty unless video is on.
  Picture picture;

  OutputPaths outputs;
  /// Up to this moment, and up to the furthest one reached.
  EventTrail event_scripts, whole_event_trail;

  Guest guest() const { return {memory, *profile, *symbols}; }
  Program program() const { return {memory, *symbols, debug_info}; }
  /// For why(). `guest` is this view's.
  WaitContext waits(const Guest& guest) const {
    return {guest, snapshot, frame ? &tracker : nullptr, frame.value_or(0),
            [this](const WaitContext& context, const Proc& proc) {
              return event_script_wait(context, event_scripts, proc);
            }};
  }
};

/// A view of `run` now, or of the `kept` moment if given. It has no findings, breakpoints or files.
View view_of(const Run& run, std::optional<Stop> stop = {}, const KeptMoment* kept = nullptr);

/// What its Target can do, a word each, as in "step" and "rewind".
std::vector<std::string_view> capability_names(const View& view);

}  // namespace procscope
