#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decode/ap_definition.h"
#include "decode/instruction.h"

namespace procscope {

/// A fault that can be seen without running the game.
struct Problem {
  /// The name of the finding that it would become, as in "missing-label".
  std::string_view kind;
  /// The instruction, the animation's entry or the table's entry.
  Address at;
  /// A printable phrase, as in "the script has no label 3".
  std::string message;
};

/// What is wrong with calling through `pointer`, as a phrase that follows the routine's name, as
/// in "is outside memory". Empty if nothing is.
std::optional<std::string> callback_fault(const Guest& guest, Address pointer);

/// A missing label, a bad opcode or a bad callback. `script` is where a label is searched from.
std::optional<Problem> check_instruction(const Guest& guest, Address script,
                                         const Instruction& instruction);

/// Finds frame indices past the table, invalid frames, and animations that never end or never show
/// a frame. Sorted by address.
std::vector<Problem> check_ap_definition(const ApDefinition& definition);

}  // namespace procscope
