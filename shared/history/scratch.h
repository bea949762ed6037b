#pragma once

#include "history/playback.h"

namespace procscope {

class Run;

/// What to look at while a Scratch runs.
struct Probes {
  /// What `watcher` needs.
  Interest interest;
  Playback::Watcher watcher;
  CpuListener* listener = nullptr;
  CpuProbes cpu;
};

/// A copy of a Run's machine. Whatever it does, the game, its logs and its save are not touched.
///
/// It gets the same input as the Run. After the recorded input ends, the last buttons stay held,
/// and a key file continues to play. Both methods throw Interrupted if the user interrupts.
class Scratch : public Playback {
 public:
  /// `run` must have keyframes, and outlive it.
  explicit Scratch(const Run& run);

  /// Starts again from the keyframe before `position`, and replays to there.
  void go_to(Position position, Analyses analyses = {});
  /// Runs on to `end` and returns true, unless the watcher stops it before.
  bool run_to(Position end, const Probes& probes = {});

 private:
  std::span<const Poke> pokes() const override;

  const Run& run_;
};

}  // namespace procscope
