#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "trace/tracker.h"

namespace procscope {

enum class Severity : std::uint8_t { Warning, Error };
std::string_view to_string(Severity severity);

/// A kind of bug that procscope looks for.
struct FindingKind {
  /// As in "pool-overflow".
  std::string_view name;
  std::string_view summary;
};
std::span<const FindingKind> finding_kinds();

/// Repeats with the same kind, script and caller are one finding with a count.
struct Finding {
  std::string_view kind;
  Severity severity = Severity::Warning;
  /// When it first happened; there is no frame in a dump.
  std::optional<Frame> frame;
  std::uint64_t clock = 0;
  std::uint64_t count = 0;
  Address proc;
  LifetimeId id = 0;
  Address script;
  Address caller;
  /// What happened, who did it and what to try. Printable.
  std::string message;
};

class Rule;
class Scene;

/// Runs every rule that a Target's events allow. A plain value, like the Tracker.
class Findings {
 public:
  Findings() = default;
  /// `available` is what the Target can report.
  Findings(const Profile& profile, EventMask available);

  /// Starts the rules anew for a Target whose events have changed, and keeps what was found.
  void choose_rules(const Profile& profile, EventMask available);

  /// The names of the kinds that it can tell on this Target.
  std::vector<std::string_view> active_kinds() const;
  /// The events that its rules read, and those at which they also read memory that changes.
  EventMask events() const;
  EventMask events_with_memory() const;

  /// Call it after the Tracker has applied the event. Returns the finding that this event made or
  /// repeated, until the next call; else null.
  const Finding* observe(const Event& event, const Guest& guest, const Tracker& tracker);
  /// The indices in all() of every finding that the last observed event made or repeated.
  std::span<const std::size_t> touched() const { return touched_; }
  /// Looks at memory as it stands, with no events: all that a dump or a savestate allows.
  void inspect(const Guest& guest, std::optional<Frame> frame);

  /// A sentence to end the message of each finding from now on, or "". It must outlive this object.
  void set_caveat(std::string_view caveat) { caveat_ = caveat; }

  /// In the order that they were first seen. Bounded.
  const std::vector<Finding>& all() const { return findings_; }

  std::size_t size_in_bytes() const;

 private:
  friend class Scene;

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

  /// What a sweep saw.
  struct Sighting {
    std::string_view kind;
    Address proc;
    LifetimeId id = 0;
    bool operator==(const Sighting&) const = default;
  };

  struct Examined {
    Address at, script;
  };

  void examine(Scene& scene, const Event& event);
  void sweep(Scene& scene);

  EventMask available_, observed_;
  std::vector<ActiveRule> rules_;
  /// For each kind of event, a bit for each of those rules that reads it.
  std::array<std::uint32_t, kEventKinds> observers_{};
  std::vector<Sighting> sighted_, sighted_before_;
  /// Instructions that were found sound, by a hash of their address.
  std::array<Examined, 128> examined_{};
  std::vector<Finding> findings_;
  std::vector<std::size_t> touched_;
  std::string_view caveat_;
};

}  // namespace procscope
