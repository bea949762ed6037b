#pragma once

#include <optional>

#include "dolphin-scripts/agent/protocol.h"
#include "dolphin-scripts/live/guest_ram.h"

namespace procscope {

/// The agent's room above the game's memory: its ring, its watches, and the list of patches.
constexpr Address kStore(AGENT_STORE);

/// The list of the game's words that hooks replace. It is kept in the guest, so that the agent can
/// undo them when procscope is killed, and so that a savestate carries it. It only grows: the agent
/// may be reading it.
class Patches {
 public:
  explicit Patches(GuestRam ram) : ram_(std::move(ram)) {}

  /// Makes an empty list, unless an earlier session left one.
  void open() const;
  /// The game's own word, whether it is hooked now or not.
  std::uint32_t original(Address address) const;
  /// Adds the word to the list, and then replaces it. Returns whether the hook is installed.
  bool apply(Address address, std::uint32_t original, std::uint32_t hook) const;
  /// Lists a word of the agent's own code, only so that the agent invalidates it.
  bool note_code(Address address) const { return list(address, 0, 0); }
  void undo_all() const;

 private:
  std::uint32_t count() const;
  std::optional<Address> find(Address address) const;
  bool list(Address address, std::uint32_t original, std::uint32_t hook) const;

  GuestRam ram_;
};

/// The console's memory as the game made it, with every hook that is now in `ram` hidden. `ram`
/// may be live, a savestate's, or a dump that ends before the list.
Memory game_memory(const Region& ram);

}  // namespace procscope
