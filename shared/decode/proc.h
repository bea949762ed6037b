#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decode/instruction.h"

namespace procscope {

/// A proc has the first of these states that applies.
enum class ProcState : std::uint8_t {
  /// The game is stopped while this proc is executing.
  Running,
  /// By its own pause or an ancestor's.
  Paused,
  /// Locked, or following a parent that is.
  Blocked,
  Sleeping,
  /// On a while or until instruction, or waiting for a break.
  Waiting,
  Repeating,
  /// On Block.
  Halted,
  Ready,
};
std::string_view to_string(ProcState state);

/// A live slot of the pool.
struct Proc {
  Address address;
  std::uint32_t slot = 0;
  /// Memory does not hold this: see Tracker::annotate().
  LifetimeId id = 0;

  /// Empty for an orphan whose ancestors name no tree.
  std::optional<std::uint32_t> tree;
  std::uint32_t depth = 0;
  /// Null for a root.
  Address parent;
  /// No tree reaches it, so the engine never runs it.
  bool orphan = false;

  Address script;
  Address cursor;
  /// As stored, with any Thumb bit.
  Address end_callback, after_callback, repeat;
  std::int32_t timer = 0;
  std::uint32_t flags = 0;
  std::uint32_t lock = 0;
  /// Its own pause.
  bool paused = false;

  /// Raw bytes. The script's first name, or a name that was set later. Never the default name, or
  /// one left in the slot by a dead proc.
  std::optional<std::string> name;
  /// The instruction that it is carrying out, which is often the one before its cursor: the engine
  /// moves past a sleep or a repeat before it waits. Empty if the cursor is outside memory.
  std::optional<Instruction> current;
  ProcState state = ProcState::Ready;
};

/// Whether the value of a proc's name field was set by that proc. We can tell only if the engine
/// gives each new proc a default name. Otherwise the value may be left over from a dead proc.
bool is_own_name(const Profile& profile, Address name);

/// The proc in a slot, by itself: `tree`, `depth` and what it inherits from ancestors are left
/// to decode_procs(). Empty if the slot is free.
std::optional<Proc> decode_proc(const Guest& guest, std::uint32_t slot);

/// What people are shown: its name, else its script's symbol, else that address. Printable.
std::string proc_label(const Guest& guest, const Proc& proc);

/// The names that the profile gives to the proc's own data.
std::vector<Field> script_fields(const Guest& guest, const Proc& proc);

}  // namespace procscope
