#pragma once

#include <deque>
#include <memory>
#include <unordered_set>
#include <vector>

#include "explain/explained_finding.h"
#include "explain/native/clobbers.h"

namespace procscope {

/// All that is wrong with a run: what the rules have noticed, with its place in the code, and what
/// the CPU's alarms turn out to be.
///
/// Noticing costs next to nothing. Explaining replays a few frames on the scratch machine, once for
/// each finding. Without keyframes and a CPU, a finding gets only its caller's line.
class Diagnosis {
 public:
  /// `run` must outlive it. With `deep` it follows every instruction, for clobbered registers, and
  /// is the CPU's listener.
  explicit Diagnosis(Run& run, bool deep = false);
  ~Diagnosis();
  Diagnosis(const Diagnosis&) = delete;
  Diagnosis& operator=(const Diagnosis&) = delete;

  /// Call this after each Run::advance(). Returns the findings in native code that the run has just
  /// come to, new or replayed. If it throws Interrupted, the next call goes on.
  std::vector<ExplainedFinding> update();
  /// Forgets a future that the run has given up.
  void forget_after(Position position);
  /// Call this after a seek, so that update() does not return what was passed over.
  void skip_to_now();

  /// In order of time, each consequence after its cause.
  std::vector<ExplainedFinding> findings() const;

 private:
  struct Native {
    ExplainedFinding finding;
    /// Where the run stood when it became known.
    Position noticed;
  };

  void examine(const Alarm& alarm);
  void look_for_hang();
  void add(ExplainedFinding finding);
  ExplainedFinding explain(const Finding& finding);
  /// Whether the game has crashed, and its main loop has not come round since.
  bool is_dead() const;
  /// Whether a stray store or the stack has lately damaged memory, so that more damage is no news.
  bool is_damaged() const;

  Run& run_;
  /// Null unless the run can be replayed.
  Cpu* cpu_ = nullptr;
  std::unique_ptr<ClobberRecorder> clobbers_;

  std::deque<Alarm> alarms_;
  /// Alarms up to here have been seen, and come again only in a replay.
  Position examined_to_, updated_to_;
  std::unordered_set<Address> innocent_targets_;
  /// Where there is no CPU: the last frame that was reported as a hang.
  std::optional<Frame> stalled_frame_;

  std::vector<Native> native_;
  /// One for each of the rules' findings, in their order.
  std::vector<ExplainedFinding> explained_;
};

}  // namespace procscope
