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

/// The host's end of the agent: sessions, the heartbeat and the ring. Destroying it takes the hooks
/// out and lets the game go.
class AgentLink {
 public:
  /// Writes nothing yet. `profile` must outlive this. Throws Error if another debugger is attached.
  AgentLink(const GuestRam& ram, const Profile& profile, const std::string& description);
  ~AgentLink();
  AgentLink(const AgentLink&) = delete;
  AgentLink& operator=(const AgentLink&) = delete;

  /// Takes the next step towards a session, and returns its first record once the agent holds the
  /// game there. Writes only while memory confirms the profile.
  std::optional<AgentRecord> join();
  /// Set when join() can never succeed: why, and what to change.
  const std::optional<std::string>& obstacle() const { return obstacle_; }
  /// The kinds that the session reports.
  EventMask events() const { return events_; }

  /// Lets the game past the records so far, and gives the next few. With none, see loss().
  const std::vector<AgentRecord>& take();
  /// Why the session is over, as a Gap says it; null while it lasts.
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

  /// 0 until one has been offered.
  std::uint32_t session_ = 0;
  std::uint32_t beat_ = 0;
  /// When the heartbeat was found changed by someone else.
  std::optional<std::chrono::steady_clock::time_point> rewound_;
  std::uint32_t taken_ = 0;
  std::vector<AgentRecord> records_;
};

}  // namespace procscope
