#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engines/event/codes.h"

namespace procscope {

/// All that the decoders of event scripts read. Like a Guest, it owns nothing.
struct EventGuest {
  const Guest& guest;
  const EventEngine& engine;
  std::span<const EventCode> raws = {};
};

/// The codes of FE8 that a debugger has to understand.
namespace fe8 {
constexpr std::uint32_t kEnd = 0x01, kDequeue = 0x07, kLabel = 0x08, kGoto = 0x09, kCall = 0x0A;
constexpr std::uint32_t kBranch = 0x0C, kAsmc = 0x0D, kStall = 0x0E, kTextEnd = 0x1D, kMove = 0x2F;
}  // namespace fe8

struct EventInstruction {
  /// How it affects control flow.
  enum class Role : std::uint8_t { Plain, End, Label, Goto, Branch, Jump };

  Address address;
  /// The first halfword.
  std::uint16_t header = 0;
  /// Which handler runs it.
  std::uint32_t code = 0;
  /// How many bytes the engine advances. It is 0 for an invalid instruction, such as zeroes in FE8.
  std::uint32_t size = 0;
  Role role = Role::Plain;
  /// The label that it defines or jumps to.
  std::uint32_t label = 0;
  /// At least 4 bytes, even if `size` is less.
  Bytes bytes;

  Address next() const { return address + size; }
  std::uint32_t sub_code() const { return header & 0xFU; }
  std::uint32_t halfword(std::uint32_t offset) const { return bits_at(bytes, offset * 8, 16); }
  std::uint32_t word(std::uint32_t offset) const { return bits_at(bytes, offset * 8, 32); }
  std::uint32_t value(const EventOperand& operand) const {
    return bits_at(bytes, operand.position, operand.width);
  }
};

/// Fails only where memory cannot be read.
std::optional<EventInstruction> decode_event_instruction(const EventGuest& game, Address address);

/// Null if neither our table nor the user's raws have it.
const EventCode* code_of(const EventGuest& game, const EventInstruction& instruction);

/// As in "REMU", or "_0x4620" for one with no name.
std::string mnemonic(const EventGuest& game, const EventInstruction& instruction);

/// An operand as Event Assembler takes it, with a pointer as its address.
std::string operand_text(const EventInstruction& instruction, const EventOperand& operand);

/// As in "REMU 0x5" and "CALL Chapter3_Opening". Printable.
std::string describe(const EventGuest& game, const EventInstruction& instruction);
std::string describe_event_instruction_at(const EventGuest& game, Address address);

/// As in "Chapter3_Opening+0x24" for an instruction of `script`, even if the script is very long.
std::string event_place(const Guest& guest, Address script, Address address);

/// The instructions of the script at `start`, and at least as far as `reach`.
///
/// Nothing marks a script's end, and a label may lie past an END. So this reads on while a branch's
/// label is still ahead, but never past the end that the script's symbol gives.
std::vector<EventInstruction> decode_event_script(const EventGuest& game, Address start,
                                                  Address reach = {});

/// The instruction that ends at `cursor`, found by walking from `script`.
std::optional<EventInstruction> event_instruction_before(const EventGuest& game, Address script,
                                                         Address cursor);

struct LabelSearch {
  enum class Result : std::uint8_t {
    Found,
    /// Found, but past the end that the script's symbol gives.
    InLaterScript,
    /// The search met a size of 0. In FE8 it then never ends.
    Stuck,
    /// It left memory, or went on for 64 KiB.
    Lost,
  };
  Result result = Result::Lost;
  /// Where it stopped.
  Address at;
};

/// Searches as the engine does.
LabelSearch find_event_label(const EventGuest& game, Address script, std::uint32_t label);

}  // namespace procscope
