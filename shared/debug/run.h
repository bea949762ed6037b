#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "debug/input_feed.h"
#include "debug/keyframes.h"
#include "debug/outputs.h"
#include "debug/stop.h"
#include "debug/view.h"

namespace procscope {

/// What to compute. Lifetimes always are; what is left off costs nothing.
struct RunOptions {
  static constexpr std::uint64_t kDefaultHistory = 256U << 20U;

  std::shared_ptr<const SymbolTable> symbols = std::make_shared<SymbolTable>();
  bool findings = false;
  bool costs = false;
  /// What people look at: last instructions, hit counts, who locked, and who draws each AP.
  bool details = false;
  bool video = false, audio = false;
  /// The bytes to spend on going back; 0 turns that off.
  std::uint64_t history = 0;
  InputFeed::Script keys;
  /// Starts from its first state, and plays its input before any other.
  std::optional<Recording> replay;
};

/// A game under observation: a Target, all that is computed from its events, and its past.
/// It knows nothing of breakpoints or steps, which is all that a headless command needs.
class Run : private EventSink {
 public:
  /// Sees each event after it has been observed, with the finding that it made or repeated.
  /// Returns whether to stop there.
  using Watcher = std::function<bool(const Event& event, const Finding* finding)>;

  /// Runs until the Target has reported what is alive. Throws Error.
  Run(std::unique_ptr<Target> target, RunOptions options);

  Target& target() { return *target_; }
  const RunOptions& options() const { return options_; }
  const Capabilities& capabilities() const { return capabilities_; }
  Guest guest() const { return {target_->memory(), *profile_, *options_.symbols}; }
  const Observation& seen() const { return seen_; }
  /// Those of the whole run, also while it stands in its past.
  const std::vector<Finding>& findings() const { return furthest().findings.all(); }
  InputFeed& input() { return input_; }
  Outputs& outputs() { return outputs_; }
  const RunOrigin& origin() const { return origin_; }

  Position position() const { return position_; }
  /// Where a stop at `event` leaves the run.
  static Position position_after(const Event& event);
  /// The earliest and the furthest position that it has stood at.
  Position beginning() const { return beginning_; }
  Position frontier() const { return frontier_; }
  bool closed() const { return closed_; }

  /// From the next frame.
  void set_video(bool on) { options_.video = on; }
  /// What the watchers need on top of what the options do.
  void set_interest(const Interest& interest);
  /// Runs to the end of the frame at most. In the past it replays the input that the frame had,
  /// unless there is new input, which starts a new future. Throws Error.
  RunResult advance(const Watcher& watcher = {});
  /// Call this a few times a second while not advancing.
  void idle();
  /// Stores the battery save and closes the files. Throws Error.
  void close();

  /// A log begins with all that is alive, and an input file with the run so far.
  void start_log(std::unique_ptr<RecordSink> sink, bool instructions);
  void start_input_file(Outputs::InputFile which, std::unique_ptr<InputSink> sink);
  /// Looks for findings in memory as it stands, for a Target that does not run.
  void inspect();

  /// Null unless the run can go back.
  const Keyframes* keyframes() const { return keyframes_.get(); }
  /// Goes to a position that is not past the frontier, and draws its picture.
  void seek(Position position);
  /// Does about a frame's worth of a seek(). Returns whether it has arrived.
  bool approach(Position position);
  /// Whether the next advance() gives up the recorded future for new input.
  bool begins_new_future() const { return at_frontier_ && !frame_begun_ && input_.has_new_input(); }
  /// Shows `watcher` the events from `keyframe` up to `end`, quickly. Seek afterwards.
  void survey(Frame keyframe, Position end, const Watcher& watcher);

  /// This moment, with no stop and no breakpoints.
  View view() const;

 private:
  bool on_event(const Event& event) override;
  void start_replay(const Recording& recording);
  void apply_interest();
  void note_loaded_state();
  void begin_frame(bool draw, bool sound);
  FrameInput new_input();
  void verify_checksum(const FrameInput& input);
  RunResult pump(const Watcher& watcher);
  void restore(Frame keyframe);
  void replay_to(Position end, bool draw, const Watcher& watcher);
  const Observation& furthest() const { return at_frontier_ ? *at_frontier_ : seen_; }

  std::unique_ptr<Target> target_;
  RunOptions options_;
  std::shared_ptr<const Profile> profile_;
  Capabilities capabilities_;
  Observation seen_;
  InputFeed input_;
  Outputs outputs_;
  RunOrigin origin_;
  std::unique_ptr<Keyframes> keyframes_;

  Interest extra_interest_;
  std::optional<Interest> interest_;
  EventMask finding_events_, cost_events_;

  Position position_, beginning_, frontier_;
  /// Set while the run stands before its frontier.
  std::optional<Observation> at_frontier_;
  /// The frame has been given its input.
  bool frame_begun_ = false;
  bool closed_ = false;
  bool drifted_ = false;

  /// For on_event().
  const Watcher* watcher_ = nullptr;
  std::vector<Record> records_;
  bool had_gap_ = false;
};

}  // namespace procscope
