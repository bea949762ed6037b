#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engines/event/engine.h"

namespace procscope {

struct EventOperand {
  enum class Kind : std::uint8_t {
    /// Shown in hexadecimal.
    Number,
    Decimal,
    Slot,
    Label,
    Flag,
    Unit,
    Pointer,
    Routine,
    /// `parts` numbers of equal size, as in [3, 7].
    Position,
    /// Always `fixed`, and not written in source.
    Fixed,
  };

  std::string name;
  /// In bits, from the start of the instruction.
  std::uint32_t position = 0, width = 0;
  Kind kind = Kind::Number;
  std::uint32_t parts = 1;
  std::uint32_t fixed = 0;
};

/// One way to write an instruction: a row of our table, or one of the user's raws.
struct EventCode {
  std::string name;
  /// In bytes; 0 where only the engine's table knows.
  std::uint32_t size = 0;
  /// In the order that they are written. The header is among them, as a Fixed one.
  std::vector<EventOperand> operands;
  /// Event Assembler knows this name, with these operands.
  bool assembles = true;
  /// What the instruction does, if its name is misleading or is only a number.
  std::string effect;
  /// A bit for each EventGame that has it.
  std::uint8_t games = 0xFF;

  bool is_for(EventGame game) const { return (games >> static_cast<unsigned>(game) & 1U) != 0; }
};

/// Our own table.
std::span<const EventCode> retail_event_codes(EventGame game);

/// `width` bits, at most 32, of an instruction. Bits past its end are zero.
std::uint32_t bits_at(std::span<const std::uint8_t> bytes, std::uint32_t position,
                      std::uint32_t width);

/// Whether assembling `code` with the operands read from `bytes` gives all of `bytes` again.
bool spells(const EventCode& code, std::span<const std::uint8_t> bytes);

/// The best match for an instruction in our table and the user's `raws`, or null. It prefers a code
/// that spells() the bytes, then the most fixed bits, then our table, and then the later raw.
const EventCode* match_event_code(EventGame game, std::span<const EventCode> raws,
                                  std::span<const std::uint8_t> bytes);

}  // namespace procscope
