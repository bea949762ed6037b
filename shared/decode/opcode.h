#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "guest/address.h"

namespace procscope {

/// What an instruction does, as far as a debugger cares. The GBA and GameCube opcodes map onto
/// these.
enum class Effect : std::uint8_t {
  None,
  End,
  Name,
  Call,
  Repeat,
  SetCallback,
  StartChild,
  StartBlockingChild,
  StartRoot,
  While,
  WhileExists,
  WhileNamed,
  EndOthers,
  EndIfDuplicate,
  BreakOthers,
  Label,
  Goto,
  GotoIf,
  Jump,
  ChangeScript,
  Sleep,
  WaitForBreak,
  Block,
};

/// Whether such an instruction may be the last of its script. A repeat callback often ends its
/// proc, or never breaks, and then the retail games leave the END out.
constexpr bool may_end_script(Effect effect) {
  switch (effect) {
    case Effect::End:
    case Effect::Goto:
    case Effect::Jump:
    case Effect::ChangeScript:
    case Effect::Block:
    case Effect::Repeat:
    case Effect::WaitForBreak: return true;
    default: return false;
  }
}

/// Whether the proc's turn goes on after an instruction.
enum class Flow : std::uint8_t {
  Continues,
  Yields,
  MayYield,
  /// Yields with the cursor still on it, for as long as its condition holds.
  Stays,
  Ends,
};

enum class OperandKind : std::uint8_t { Number, Label, Routine, Script, Text, Word };

struct OperandSpec {
  OperandKind kind = OperandKind::Word;
  /// Which word of the instruction holds it; 0 is the upper half of the header.
  std::uint32_t word = 0;
};

/// A row of an engine's instruction table.
struct Opcode {
  /// The low half of the header word, as hackers write it.
  std::uint16_t code = 0;
  std::string name;
  /// The name in Event Assembler, or in FE9's older notes; empty if it is the same.
  std::string alias;
  /// In the order that hackers write them.
  std::vector<OperandSpec> operands;
  Effect effect = Effect::None;
  Flow flow = Flow::Continues;
  /// In bytes.
  std::uint32_t size = 0;
  /// The address of its handler in this release of the game. Set only if `code` is inferred and not
  /// confirmed; else null.
  Address handler;
  /// The routine that the handler calls to decide whether to keep waiting. Set only if no operand
  /// names that routine; else null.
  Address waits_on;
};

}  // namespace procscope
