#pragma once

#include <optional>
#include <string>
#include <vector>

#include "decode/profile.h"
#include "dolphin-scripts/live/patches.h"
#include "guest/embedded_file.h"

namespace procscope {

/// The agent's code, which the build provides.
std::span<const EmbeddedFile> agent_files();

/// Puts the agent's code into a game, and redirects the engine to it. Every step may be repeated.
/// The game still works after each single write, because procscope may be killed at any moment.
class Hooks {
 public:
  /// `profile` must outlive this.
  Hooks(const GuestRam& ram, const Profile& profile)
      : ram_(ram), patches_(ram), profile_(profile) {}

  /// Why this game cannot take the agent, and what to change. Writes nothing.
  std::optional<std::string> obstacle() const;
  bool has_code() const;
  /// Writes the agent's code, and forgets the earlier hooks. A hook that is still installed is
  /// reused when it is asked for again.
  void place_code();

  /// Hooks each registered dictionary that is not hooked yet, and returns whether there was one.
  bool hook_dictionaries();
  /// Whether a dispatch of the instruction at `cursor` comes to the agent.
  bool covers(Address cursor) const;
  /// Call this only while the agent holds the game, because the agent then invalidates the JIT's
  /// code. Returns false if the routine is unknown, or its first instruction cannot be moved.
  bool hook_routine(Address routine, std::uint32_t kind);

  /// Whether every hook is still installed.
  bool intact() const;
  /// Removes the hooks. The agent's code stays, because the game may be running it.
  void remove() const { patches_.undo_all(); }

 private:
  bool hook_dictionary(Address table, std::uint32_t length);

  GuestRam ram_;
  Patches patches_;
  const Profile& profile_;
  std::vector<Address> tables_;
  std::vector<std::pair<Address, std::uint32_t>> hooked_;
};

}  // namespace procscope
