#include "app/cli/batch.h"

#include <spdlog/spdlog.h>

#include "app/signals.h"
#include "app/terminal.h"
#include "explain/stall.h"
#include "formats/recording_file.h"
#include "guest/error.h"
#include "guest/text.h"

namespace procscope {

std::optional<Frame> frames_to_run(const Options& options, const Game& game,
                                   std::optional<Frame> usual) {
  std::optional<Frame> frames = options.frames;
  if (!frames) frames = game.run.replay ? game.run.replay->input.size() : usual;
  if (frames && *frames < game.keys_length) {
    spdlog::warn("{} goes on past the {} of this run. To play all of it, pass --frames {}.",
                 printable(options.keys), counted(*frames, "frame"), game.keys_length);
  }
  return frames;
}

Run diagnosable_run(Game game) {
  game.run.analyses.findings = true;
  game.run.history = RunOptions::kDefaultHistory / 4;
  game.run.keyframe_spacing = 60;
  return {std::move(game.target), std::move(game.run)};
}

void run_batch(Run& run, std::optional<Frame> frames, const Options& options,
               const std::function<bool()>& after_frame) {
  run.set_progress([](Frame /*frame*/) { return !quit_requested(); });
  if (!options.record.empty()) {
    run.start_input_file(Outputs::InputFile::Recording,
                         open_recorder(options.record, run.origin()));
  }
  const auto done = [&] { return frames && run.position().frame >= *frames; };
  try {
    Progress progress(frames);
    while (!done() && !run.closed() && !quit_requested()) {
      run.advance();
      if (after_frame && !after_frame()) break;
      progress.update(run.position().frame);
    }
  } catch (const std::exception&) {
    // Finish the output files even after a failure, which may concern only one of them.
    run.close();
    throw;
  }
  run.close();

  if (!run.closed() || !run.capabilities().runs || done()) return;
  const std::string news = fmt::format("The emulator stopped the game, or exited, after {}.",
                                       counted(run.position().frame, "frame"));
  if (options.frames) throw Error(news + " The output files are valid up to that point.");
  spdlog::warn("{}", news);
}

void require_finished(const Run& run, std::optional<Frame> frames) {
  if (!frames || !run.capabilities().runs || run.position().frame >= *frames) return;
  throw Error(fmt::format("Stopped after {} of {}, so this result is not complete.",
                          counted(run.position().frame, "frame"), *frames));
}

std::optional<Frame> frames_to_look_after(const Options& options, const Game& game) {
  constexpr Frame kUsualFrames = 300;
  return frames_to_run(options, game, game.started_here ? kUsualFrames : 0);
}

View look_at(Game game, const Options& options) {
  const auto frames = frames_to_look_after(options, game);
  game.run.analyses.details = true;
  Run run(std::move(game.target), std::move(game.run));
  return look_at(run, frames, options);
}

View look_at(Run& run, std::optional<Frame> frames, const Options& options,
             const std::function<bool()>& after_frame) {
  constexpr int kLooks = 5;
  if (run.capabilities().exact) run.set_interest({.stops = {EventKind::FrameEnd}});
  // A game that hangs will never reach that frame, and is shown as it is.
  run_batch(run, frames, options,
            [&] { return (!after_frame || after_frame()) && !hang_from_stall(run); });
  if (!hang_from_stall(run)) require_finished(run, frames);

  // Memory that is read while the game runs may be half updated, and so look damaged. Real damage
  // is still there at the next read.
  View view = view_of(run);
  const bool may_tear = run.capabilities().runs && !run.capabilities().exact;
  for (int i = 1; may_tear && i < kLooks && !view.snapshot.damage.empty(); ++i) {
    run.advance();
    view = view_of(run);
  }
  return view;
}

}  // namespace procscope
