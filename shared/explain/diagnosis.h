#pragma once

#include <deque>
#include <memory>
#include <unordered_set>
#include <vector>

#include "explain/explained_finding.h"
#include "explain/native/clobbers.h"

namespace procscope {

/// All the findings of a run: those from the rules, with their place in the code, and those that
/// come from the CPU's alarms.
///
/// Noticing a problem takes almost no time. Explaining it replays a few frames on the scratch
/// machine, once for each finding. Without keyframes and a CPU, a finding gets only its caller's
/// line.
class Diagnosis {
 public:
  /// `run` must outlive it. With `deep` it follows every instruction, for clobbered registers, and
  /// is the CPU's listener.
  explicit Diagnosis(Run& run, bool deep = false);
  ~Diagnosis();
  Diagnosis(const Diagnosis&) = delete;
  Diagnosis& operator=(const Diagnosis&) = delete;

  /// Call this after each Run::advance(). Returns the findings in native code that the run has just
  /// reached, new or replayed. If it throws Interrupted, the next call continues the work.
  std::vector<ExplainedFinding> update();
  /// Forgets the findings after `position`. Call this when the run discards its recorded future.
  void forget_after(Position position);
  /// Call this after a seek, so that update() does not return the findings that were skipped.
  void skip_to_now();

  /// In order of time, each consequence after its cause.
  std::vector<ExplainedFinding> findings() const;

 private:
  struct Native {
    ExplainedFinding finding;
    /// The run's position when the finding was noticed.
    Position noticed;
  };

  void examine(const Alarm& alarm);
  void look_for_hang();
  void add(ExplainedFinding finding);
  ExplainedFinding explain(const Finding& finding);
  /// Whether the game has crashed or hung, and its main loop has not run since.
  bool is_dead() const;
  /// Whether a stray store or a stack overflow has recently damaged memory. More damage is then
  /// expected, and is not examined.
  bool is_damaged() const;

  Run& run_;
  /// Null unless the run can be replayed.
  Cpu* cpu_ = nullptr;
  std::unique_ptr<ClobberRecorder> clobbers_;

  std::deque<Alarm> alarms_;
  /// Alarms up to `examined_to_` have been examined, and come again only in a replay. `updated_to_`
  /// is the position of the last update().
  Position examined_to_, updated_to_;
  std::unordered_set<Address> innocent_targets_;
  /// Where there is no CPU: the last frame that was reported as a hang.
  std::optional<Frame> stalled_frame_;

  std::vector<Native> native_;
  /// One for each of the rules' findings, in their order.
  std::vector<ExplainedFinding> explained_;
};

}  // namespace procscope
