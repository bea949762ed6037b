#pragma once

#include <chrono>
#include <vector>

#include "dolphin-scripts/live/hooks.h"
#include "target/target.h"

namespace procscope {

/// A record from the agent's ring: see agent/protocol.h.
struct AgentRecord {
  std::uint32_t kind = 0;
  std::uint32_t time = 0;
  Address first, second, third;
  Address by, at;
};

/// The host's side of the agent: sessions, the heartbeat and the ring. The destructor removes the
/// hooks and releases the game.
class AgentLink {
 public:
  /// Writes nothing yet. `profile` must outlive this. Throws Error if another debugger is attached.
  AgentLink(const GuestRam& ram, const Profile& profile, const std::string& description);
  ~AgentLink();
  AgentLink(const AgentLink&) = delete;
  AgentLink& operator=(const AgentLink&) = delete;

  /// Does the next step of starting a session; call it repeatedly. Returns the session's first
  /// record once the agent holds the game at that record. Writes only while memory confirms the
  /// profile.
  std::optional<AgentRecord> join();
  /// Set when join() can never succeed: why, and what to change.
  const std::optional<std::string>& obstacle() const { return obstacle_; }
  /// The kinds that the session reports.
  EventMask events() const { return events_; }

  /// Lets the game continue past the records already taken, and returns the next few. If there are
  /// none, loss() says whether the session is over.
  const std::vector<AgentRecord>& take();
  /// Why the session is over, as the text for a Gap event. Null while the session lasts.
  const char* loss();

  /// Throws Error if the agent cannot watch that much.
  void set_interest(const Interest& interest);
  /// Tells the agent that we are alive.
  void beat();
  Hooks& hooks() { return hooks_; }

 private:
  std::uint32_t state(std::uint32_t field) const;
  void set_state(std::uint32_t field, std::uint32_t value) const;
  AgentRecord record(std::uint32_t index) const;
  bool savestate_is_loading() const;
  void offer_session();
  void write_kinds() const;
  void write_watches() const;
  void hook_routines();

  GuestRam ram_;
  const Profile& profile_;
  Hooks hooks_;
  Interest interest_;
  EventMask events_;
  std::optional<std::string> obstacle_;

  /// The session's number, or 0 until a session has been offered to the agent.
  std::uint32_t session_ = 0;
  std::uint32_t beat_ = 0;
  /// When the heartbeat was found with a value that we did not write, as after a savestate loads.
  std::optional<std::chrono::steady_clock::time_point> rewound_;
  std::uint32_t taken_ = 0;
  std::vector<AgentRecord> records_;
};

}  // namespace procscope
