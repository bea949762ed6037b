#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engines/proc/rule.h"

namespace procscope {

std::span<const FindingKind> finding_kinds();

/// Runs every rule that a Target's events allow. A plain value, like the Tracker.
class Findings {
 public:
  Findings() = default;
  /// `available` is what the Target can report.
  Findings(const Profile& profile, EventMask available);

  /// Starts the rules anew for a Target whose events have changed, and keeps what was found.
  void choose_rules(const Profile& profile, EventMask available);

  /// The names of the kinds of finding that it can detect on this Target.
  std::vector<std::string_view> active_kinds() const;
  /// The events that its rules read, and those at which they also read memory that changes.
  EventMask events() const;
  EventMask events_with_memory() const;

  /// Call it after the Tracker has applied the event.
  void observe(const Event& event, const Guest& guest, const Tracker& tracker);
  /// The indices in all() of every finding that the last observed event made or repeated.
  std::span<const std::size_t> touched() const { return log_.touched; }
  void clear_touched() { log_.touched.clear(); }
  /// Checks the current memory, with no events. That is all that a dump or a savestate allows.
  void inspect(const Guest& guest, std::optional<Frame> frame);

  std::string_view caveat() const { return log_.caveat; }
  /// A sentence to end the message of each finding from now on, or "". It must outlive this object.
  void set_caveat(std::string_view caveat) { log_.caveat = caveat; }

  /// In the order that they were first seen. Bounded.
  const std::vector<Finding>& all() const { return log_.all; }

  std::size_t size_in_bytes() const;

 private:
  /// Copies its rule when it is copied.
  class ActiveRule {
   public:
    ActiveRule(std::unique_ptr<Rule> rule, const Profile& profile, EventMask available);
    ActiveRule(const ActiveRule& other);
    ActiveRule& operator=(const ActiveRule& other);
    ~ActiveRule();
    Rule* operator->() const { return rule_.get(); }

    std::string_view kind;
    EventMask events, with_memory;
    bool instructions = false, sweeps = false;

   private:
    std::unique_ptr<Rule> rule_;
  };

  struct Examined {
    Address at, script;
  };

  void examine(RuleContext& context, const Event& event);
  void sweep(RuleContext& context);

  EventMask available_, observed_;
  std::vector<ActiveRule> rules_;
  /// For each kind of event, a bit for each of those rules that reads it.
  std::array<std::uint32_t, 32> observers_{};
  /// A cache of instructions that passed every rule, indexed by a hash of their address.
  std::array<Examined, 128> examined_{};
  FindingLog log_;
};

}  // namespace procscope
