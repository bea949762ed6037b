#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cpu/program.h"
#include "history/keyframes.h"

namespace procscope {

/// What to compute from events. Lifetimes are always computed. An analysis that is off costs
/// nothing.
struct Analyses {
  bool findings = false;
  bool costs = false;
  /// What people look at: last instructions, hit counts, who locked, and who draws each AP.
  bool details = false;
};

/// One machine going forwards: a Target, where it stands, and what its events have shown so far.
/// The game that the user sees is a Run, and a copy to experiment on is a Scratch.
class Playback : private EventSink {
 public:
  /// Sees each event after it has been observed. Returns whether to stop there.
  using Watcher = std::function<bool(const Event& event)>;

  Target& target() const { return *target_; }
  const Capabilities& capabilities() const { return capabilities_; }
  const std::shared_ptr<const Profile>& profile() const { return profile_; }
  const Memory& memory() const { return *memory_; }
  Guest guest() const { return {memory(), *profile_, *symbols_}; }
  Program program() const { return {memory(), *symbols_, debug_info_}; }
  const Observation& seen() const { return seen_; }
  Position position() const { return position_; }

  /// The events that the watchers need, in addition to those that the analyses need.
  void set_interest(const Interest& interest);
  /// Looks for findings in memory as it stands, with no events.
  void inspect();

 protected:
  Playback(std::unique_ptr<Target> target, std::shared_ptr<const SymbolTable> symbols,
           DebugInfo debug_info, Analyses analyses);

  /// All of the user's pokes, in order. pump() repeats each at its position.
  virtual std::span<const Poke> pokes() const = 0;
  virtual void poked(const Poke& /*poke*/) {}
  /// Throws Error, and changes nothing, if that cannot be written.
  void apply(const Poke& poke);
  /// Call this when all pokes up to the present position have been applied.
  void pass_pokes();

  /// Called at each event, before the watcher, with what the event means for a log.
  virtual void observed(const Event& /*event*/, std::span<Record> /*records*/) {}
  /// observed() is called for these kinds, and for any event that makes a record.
  void set_extra_events(EventMask kinds);
  void set_analyses(Analyses analyses);
  void set_raws(std::shared_ptr<const Raws> raws) { seen_.event_scripts.set_raws(std::move(raws)); }
  void use_symbols(std::shared_ptr<const SymbolTable> symbols) { symbols_ = std::move(symbols); }

  /// Whether begin_frame() has to come before the next pump().
  bool needs_input() const { return !frame_begun_ && target_->player() != nullptr; }
  /// Call it before begin_frame(). Throws Error, and changes nothing, if the state is refused.
  void load_state(const Bytes& file);
  void note_loaded_state();
  /// Applies all of `input` but its state.
  void begin_frame(const FrameInput& input, bool draw, bool sound);
  /// Runs to the end of the frame at most, and not past `end`. It also stops after a poke.
  RunResult pump(const Watcher& watcher, std::optional<Position> end = {});
  void restore(const Keyframes& keyframes, Frame keyframe);

 private:
  bool on_event(const Event& event) override;
  void apply_interest();
  void apply_due_pokes();

  std::unique_ptr<Target> target_;
  const Memory* memory_;
  std::shared_ptr<const Profile> profile_;
  std::shared_ptr<const SymbolTable> symbols_;
  DebugInfo debug_info_;
  Capabilities capabilities_;
  Analyses analyses_;
  Observation seen_;
  Position position_;
  bool frame_begun_ = false;
  std::size_t next_poke_ = 0;

  Interest watchers_interest_;
  EventMask extra_events_, finding_events_, cost_events_;
  /// What the Target was last told.
  std::optional<Interest> interest_;

  /// For on_event().
  const Watcher* watcher_ = nullptr;
  std::optional<Position> end_;
  std::vector<Record> records_;
  bool had_gap_ = false;
};

}  // namespace procscope
