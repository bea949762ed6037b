#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "decode/guest.h"

namespace procscope {

/// One decoded instruction. It points into the Profile that decoded it.
struct Instruction {
  Address address;
  /// In bytes; never 0.
  std::uint32_t size = 0;
  /// The header and the words after it, as many as `size` covers.
  std::array<std::uint32_t, 4> words{};
  /// Null if the instruction table has no row for it.
  const Opcode* opcode = nullptr;

  std::uint16_t code() const { return static_cast<std::uint16_t>(words[0]); }
  std::int16_t immediate() const { return static_cast<std::int16_t>(words[0] >> 16U); }
  Address next() const { return address + size; }
  Effect effect() const { return opcode != nullptr ? opcode->effect : Effect::None; }

  /// An operand's raw value: an immediate is sign-extended, and a routine keeps its Thumb bit.
  std::uint32_t value(const OperandSpec& operand) const;
  /// The raw value of its first operand of this kind.
  std::optional<std::uint32_t> operand(OperandKind kind) const;
  /// The same as an address; null if it has none.
  Address pointer(OperandKind kind) const { return Address(operand(kind).value_or(0)); }
};

/// Fails only where memory cannot be read.
std::optional<Instruction> decode_instruction(const Guest& guest, Address address);

/// The table's name for it; else "Dict1_02" where the engine has a handler, or "BAD_001A".
std::string mnemonic(const Guest& guest, const Instruction& instruction);

/// An operand for people: a number, a symbol or address, or quoted, printable text.
std::string describe(const Guest& guest, const Instruction& instruction,
                     const OperandSpec& operand);

/// As in "SLEEP 16" and "CALL Battle_Init".
std::string describe(const Guest& guest, const Instruction& instruction);

/// The same, for the instruction at `address`, which may be outside memory.
std::string describe_instruction_at(const Guest& guest, Address address);

}  // namespace procscope
