#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "guest/error.h"
#include "history/input_feed.h"
#include "history/outputs.h"
#include "history/scratch.h"
#include "history/story.h"

namespace procscope {

struct RunOptions {
  static constexpr std::uint64_t kDefaultHistory = 256U << 20U;

  std::shared_ptr<const SymbolTable> symbols = std::make_shared<SymbolTable>();
  DebugInfo debug_info;
  std::shared_ptr<const SourceFiles> sources = std::make_shared<SourceFiles>();
  Analyses analyses;
  bool video = false, audio = false;
  /// The bytes to spend on going back; 0 turns that off.
  std::uint64_t history = 0;
  Frame keyframe_spacing = Keyframes::kUsualSpacing;
  InputFeed::Script keys;
  /// A recording to replay. The run starts from its first state, and plays its input first.
  std::optional<Recording> replay;
  /// The user's names for the instructions of event scripts; may be null.
  std::shared_ptr<const Raws> raws;
};

/// Thrown by a search of the past that the user has stopped.
class Interrupted : public Error {
 public:
  Interrupted() : Error("Interrupted.") {}
};

/// The game that the user sees, with its input, its files and its keyframes. It knows nothing of
/// breakpoints or steps, so it is all that a headless command needs.
///
/// The *frontier* is the furthest position that the run has reached. At any earlier position the
/// run is in its *past*. There, going forwards replays the recorded input, and writes nothing
/// twice.
class Run : public Playback {
 public:
  /// Called for each frame that a search or a seek replays. Returns whether to continue.
  using Progress = std::function<bool(Frame frame)>;

  /// Runs until the Target has reported what is alive. Throws Error.
  Run(std::unique_ptr<Target> target, RunOptions options);

  const RunOptions& options() const { return options_; }
  /// The findings of the whole run, even while it is in its past.
  const std::vector<Finding>& findings() const { return newest().findings.all(); }
  const EventTrail& whole_event_trail() const { return newest().event_scripts; }
  InputFeed& input() { return input_; }
  const InputFeed& input() const { return input_; }
  Outputs& outputs() { return outputs_; }
  const Outputs& outputs() const { return outputs_; }
  const RunOrigin& origin() const { return origin_; }
  /// Empty unless the run can go back.
  const Story& story() const { return story_; }
  /// Says that another run has already played the input of the first `frames` frames. What the game
  /// saves in them is not stored, just as in any other replay.
  void note_played_before(Frame frames) { played_before_ = frames; }

  /// The earliest position of the run.
  Position beginning() const { return beginning_; }
  Position frontier() const { return frontier_; }
  bool in_past() const { return newest_observation_.has_value(); }
  /// Whether the next advance() gives up the recorded future for new input.
  bool begins_new_future() const { return in_past() && needs_input() && input_.has_new_input(); }
  bool closed() const { return closed_; }

  /// Used for all text from now on. The Target keeps the table that it was opened with.
  void set_symbols(std::shared_ptr<const SymbolTable> symbols);
  /// From the next frame.
  void set_video(bool on) { options_.video = on; }
  /// Runs to the end of the frame at most. Throws Error.
  RunResult advance(const Watcher& watcher = {});
  /// Call this a few times a second while not advancing.
  void idle();
  /// Closes the files and stores the battery save. Throws Error.
  void close();

  /// A log begins with all that is alive, and an input file with the run so far.
  void start_log(std::unique_ptr<RecordSink> sink, bool instructions, bool event_scripts = false);
  void start_input_file(Outputs::InputFile which, std::unique_ptr<InputSink> sink);

  /// Null unless the run can go back. The methods below need keyframes.
  const Keyframes* keyframes() const { return keyframes_.get(); }
  /// Whether it has keyframes and a CPU, so that native code can be explained.
  bool has_cpu_history() const { return keyframes_ && target().cpu() != nullptr; }
  /// Changes memory or a register now. This counts as input: any recorded future is discarded, and
  /// replays repeat the change.
  void poke(Poke poke);
  /// Goes to a position that is not past the frontier, and draws its picture. It has to replay the
  /// frames since the previous keyframe. If it throws Interrupted, the run is left at some frame on
  /// the way.
  void seek(Position position);
  /// A copy of the machine to experiment on. All callers share it, so each must call go_to() first.
  Scratch& scratch();
  void set_progress(Progress progress) { progress_ = std::move(progress); }
  bool report_progress(Frame frame) const { return !progress_ || progress_(frame); }

 private:
  void observed(const Event& event, std::span<Record> records) override;
  std::span<const Poke> pokes() const override { return input_.log().pokes(); }
  void poked(const Poke& poke) override;
  bool is_replaying() const { return in_past() && position() <= frontier_; }
  void give_up_future();
  void start_replay(const Recording& recording);
  void give_input(bool draw, bool sound);
  FrameInput new_input();
  void verify_checksum(const FrameInput& input);
  void move_frontier();
  void replay_to(Position end, bool draw);
  const Observation& newest() const { return newest_observation_ ? *newest_observation_ : seen(); }

  RunOptions options_;
  InputFeed input_;
  Outputs outputs_;
  RunOrigin origin_;
  Story story_;
  Frame played_before_ = 0;
  std::unique_ptr<Keyframes> keyframes_;
  std::unique_ptr<Scratch> scratch_;
  Progress progress_;

  Position beginning_, frontier_;
  /// The observation at the frontier. Set only while the run is in its past.
  std::optional<Observation> newest_observation_;
  bool closed_ = false;
  bool drifted_ = false;
};

}  // namespace procscope
