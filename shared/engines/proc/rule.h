// The interface between Findings and its rules.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "engines/proc/finding.h"
#include "trace/tracker.h"

namespace procscope {

/// Whom a finding is about.
struct Subject {
  Address proc;
  LifetimeId id = 0;
  Address script;
  Address caller;
  Address ap;

  Subject with_ap(Address address) const { return {proc, id, script, caller, address}; }
};

/// What a rule looks at, and where it reports. It lasts for one event or one inspection.
class RuleContext {
 public:
  /// Called only for a new finding, since a hung game repeats a finding thousands of times a frame.
  using Message = std::function<std::string()>;

  RuleContext(FindingLog& log, EventMask available, const Guest& game, const Tracker* lifetimes,
              const Event* event, std::optional<Frame> frame)
      : guest(game),
        tracker(lifetimes),
        log_(log),
        available_(available),
        event_(event),
        frame_(frame) {}

  const Guest& guest;
  /// Null in the inspection of a dump, and only there.
  const Tracker* tracker;

  /// Whether the Target reports this kind.
  bool has(EventKind kind) const { return available_.has(kind); }
  /// Decoded once for all rules, with ids where they are known.
  const Snapshot& snapshot();

  /// The proc that was running when the event happened, and the event's caller.
  Subject actor() const;
  Subject subject(const Cause& cause) const;
  /// The proc that is in a slot, or was last.
  Subject subject(Address proc) const;
  /// As in "Fade (#41)".
  std::string mention(const Subject& subject) const;

  /// For something that happens. The finding's count goes up each time.
  void report(Severity severity, const Subject& subject, const Message& message);
  /// For a state that lasts. It counts once, however often it is seen.
  void note(Severity severity, const Subject& subject, const Message& message);

 private:
  friend class Findings;

  FindingLog& log_;
  EventMask available_;
  const Event* event_;
  std::optional<Frame> frame_;
  std::optional<Snapshot> snapshot_;
  /// The kind of the rule that is running.
  std::string_view kind_;
  /// During a sweep, note() reports only what the previous sweep saw too, because a single sweep
  /// may catch the engine in the middle of a change.
  bool sweeping_ = false;
};

/// Looks for one kind of bug. Its state must be held by value, because keyframes copy it.
class Rule {
 public:
  /// Whether a rule can run on a Target, and what it needs from that Target.
  struct Needs {
    bool active = true;
    /// For observe(), which also gets Reset and Gap.
    EventMask events;
    /// The kinds among `events` at which the rule reads memory that changes.
    EventMask with_memory;
    /// Whether examine() is called.
    bool instructions = false;
    /// Whether inspect() is called now and then as the game runs, for what events do not show.
    bool sweeps = false;
  };

  virtual ~Rule() = default;
  virtual std::unique_ptr<Rule> clone() const = 0;
  virtual FindingKind kind() const = 0;
  virtual Needs needs(const Profile& profile, EventMask available) const = 0;

  virtual void observe(RuleContext& /*context*/, const Event& /*event*/) {}
  /// `who` is about to carry out the instruction at `at`. An instruction that passes every rule is
  /// not examined again for a while.
  virtual void examine(RuleContext& /*context*/, const Subject& /*who*/, Address /*at*/) const {}
  /// Looks at memory as it stands.
  virtual void inspect(RuleContext& /*context*/) const {}
};

template <typename Derived>
class CopyableRule : public Rule {
 public:
  std::unique_ptr<Rule> clone() const final {
    return std::make_unique<Derived>(static_cast<const Derived&>(*this));
  }
};

/// Ten seconds: longer than any wait that a game means to be short.
constexpr Frame kLongWait = 600;
constexpr Frame kSweepPeriod = 30;

/// Whether a rule must forget all that it remembers of the game after `event`.
constexpr bool starts_afresh(const Event& event) {
  return event.kind == EventKind::Reset || event.kind == EventKind::Gap;
}

// In rules/.
std::unique_ptr<Rule> pool_overflow_rule();
std::unique_ptr<Rule> pool_pressure_rule();
std::unique_ptr<Rule> stale_end_rule();
std::unique_ptr<Rule> end_dead_proc_rule();
std::unique_ptr<Rule> double_free_rule();
std::unique_ptr<Rule> orphan_rule();
std::unique_ptr<Rule> missing_label_rule();
std::unique_ptr<Rule> bad_opcode_rule();
std::unique_ptr<Rule> bad_callback_rule();
std::unique_ptr<Rule> deadlock_rule();
std::unique_ptr<Rule> lock_underflow_rule();
std::unique_ptr<Rule> script_loop_rule();
std::unique_ptr<Rule> corruption_rule();

}  // namespace procscope
