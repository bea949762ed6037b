#pragma once

#include <optional>

#include "app/game.h"

namespace procscope {

/// How many frames to run: --frames, or else the length of the recording, or else `usual`. Warns if
/// that leaves part of the key file unplayed.
std::optional<Frame> frames_to_run(const Options& options, const Game& game,
                                   std::optional<Frame> usual);

/// Runs until `frames`, Ctrl-C or the emulator's exit, and then closes the run's files, including
/// the --record file. `after_frame` may end the run early, by returning false. Throws Error on a
/// failure, and also if the emulator exits before --frames is reached.
void run_batch(Run& run, std::optional<Frame> frames, const Options& options,
               const std::function<bool()>& after_frame = {});

/// A run that looks for findings, and keeps the few keyframes that are needed to explain them.
Run diagnosable_run(Game game);

/// Throws Error if the game was stopped before `frames`. The message says how far it got. Does
/// nothing for a target that cannot run, such as a dump.
void require_finished(const Run& run, std::optional<Frame> frames);

/// How many frames to run before looking at the game. The default is a few seconds for a game that
/// procscope started, and 0 for a game that it attached to.
std::optional<Frame> frames_to_look_after(const Options& options, const Game& game);
/// Runs for `frames`, as run_batch() does, and returns a view. If the game may have changed its
/// memory during the read, and the view shows damage, it reads again a few times.
View look_at(Run& run, std::optional<Frame> frames, const Options& options,
             const std::function<bool()>& after_frame = {});
/// The game as `show` sees it.
View look_at(Game game, const Options& options);

}  // namespace procscope
