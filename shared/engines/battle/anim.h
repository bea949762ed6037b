// Anims, which the games also call AIS, and their scripts. An Anim is neither a proc nor an AP.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "guest/memory.h"

namespace procscope {

struct AnimInstruction {
  enum class Kind : std::uint8_t {
    Frame,
    /// A frame in one word, as effects have.
    ShortFrame,
    Command,
    Stop,
    End,
    Loop,
    Move,
    Wait,
    Call,
    Jump,
    Nothing,
  };

  Address address;
  std::uint32_t word = 0;
  Kind kind = Kind::Nothing;

  Address next() const { return address + (kind == Kind::Frame ? 12 : 4); }
  /// How many updates pass before the next instruction is read.
  std::uint32_t delay() const;
  /// The number in a command's name, as in C04. Patches use the word's other bytes for their own
  /// data.
  std::uint8_t command() const { return static_cast<std::uint8_t>(word); }
  bool is_command(std::uint8_t number) const {
    return kind == Kind::Command && command() == number;
  }
  /// Whether the cursor stays on this command until the game lets the script continue.
  bool holds() const;
  /// For C01 with the C01 patch, how many bytes it goes back while the hit lasts.
  std::uint32_t loop_bytes() const { return is_command(0x01) ? (word >> 8U & 0xFFU) * 4 : 0; }
};

std::optional<AnimInstruction> decode_anim_instruction(const Memory& memory, Address address);

/// From `start` to the first STOP, END, LOOP or jump. A script that has none ends before the first
/// word that is zero or outside memory.
std::vector<AnimInstruction> decode_anim_script(const Memory& memory, Address start);

/// As animators write it: "C04", "frame 3 for 2" or "STOP".
std::string describe(const AnimInstruction& instruction);

/// What a command is for, in a few words; empty for sounds and the like.
std::string_view anim_command_meaning(std::uint8_t command);

struct Anim {
  static constexpr std::uint32_t kSize = 0x48;

  /// Bits of `signals`.
  static constexpr std::uint16_t kBlowHasCome = 0x1, kNextRound = 0x2, kInRound = 0x4;
  static constexpr std::uint16_t kHitDealt = 0x8, kAwaitsEffect = 0x20, kEffectOver = 0x40;
  static constexpr std::uint16_t kFirstRound = 0x8000;

  Address address;
  std::uint16_t state = 0, flags = 0, signals = 0;
  std::int16_t x = 0, y = 0, timer = 0;
  /// How many rounds it has begun.
  std::uint16_t rounds_begun = 0;
  std::uint8_t round_type = 0;
  /// The command that it read last.
  std::uint8_t last_command = 0;
  Address cursor, start;

  bool is_frozen() const { return (state & 0x8U) != 0; }
  bool is_hidden() const { return (state & 0x2U) != 0; }
  bool is_back() const { return (flags & 0x100U) != 0; }
  bool is_right() const { return (flags & 0x200U) != 0; }
  /// Whether any of these signals is set.
  bool has(unsigned mask) const { return (signals & mask) != 0; }
};

/// Empty if the slot is free or outside memory.
std::optional<Anim> decode_anim(const Memory& memory, Address address);

/// The index in `script` of the instruction that the Anim is carrying out. That is the one at the
/// cursor for STOP and for a command that holds(), and otherwise the one before. Empty if the
/// cursor is not in the script.
std::optional<std::size_t> current_anim_instruction(const Anim& anim,
                                                    const std::vector<AnimInstruction>& script);

/// A few words for each signal that is set.
std::vector<std::string> signal_names(const Anim& anim);

}  // namespace procscope
