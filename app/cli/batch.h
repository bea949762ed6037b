#pragma once

#include <optional>

#include "app/game.h"

namespace procscope {

/// How many frames to run: those asked for, else a recording's, else `usual`.
/// Warns if that leaves part of the key file unplayed.
std::optional<Frame> frames_to_run(const Options& options, const Game& game,
                                   std::optional<Frame> usual);

/// Runs until `frames`, Ctrl-C or the emulator's exit, and then closes the run's files, among them
/// the one for --record. Throws Error, also if the emulator exits before the --frames asked for.
/// `after_frame` may end the run early, by returning false.
void run_batch(Run& run, std::optional<Frame> frames, const Options& options,
               const std::function<bool()>& after_frame = {});

/// A run that looks for findings, with the few keyframes that explaining them takes.
Run diagnosable_run(Game game);

/// Throws Error, saying how far it came, if a game that runs was stopped before `frames`.
void require_finished(const Run& run, std::optional<Frame> frames);

/// A game is looked at a few seconds in if it was started here, and else as it is.
std::optional<Frame> frames_to_look_after(const Options& options, const Game& game);
/// Runs that far, as run_batch() does, and takes a view that is not torn.
View look_at(Run& run, std::optional<Frame> frames, const Options& options,
             const std::function<bool()>& after_frame = {});
/// The game as `show` sees it.
View look_at(Game game, const Options& options);

}  // namespace procscope
