#include "decode/listing.h"

#include <algorithm>

#include "decode/script.h"

namespace procscope {
namespace {

Address target_of(const Guest& guest, Address script, const Instruction& instruction) {
  switch (instruction.effect()) {
    case Effect::Label: return {};
    case Effect::Jump:
    case Effect::ChangeScript: return instruction.pointer(OperandKind::Script);
    default: break;
  }
  const auto label = instruction.operand(OperandKind::Label);
  return label ? find_label(guest, script, *label).value_or(Address()) : Address();
}

}  // namespace

std::vector<ListingLine> list_script(const Guest& guest, Address script, Address at) {
  const std::vector<Instruction> instructions =
      at ? decode_script_around(guest, script, at) : decode_script(guest, script);
  std::vector<ListingLine> lines;
  lines.reserve(instructions.size());
  for (const Instruction& instruction : instructions) {
    ListingLine line{instruction, target_of(guest, script, instruction), std::nullopt,
                     check_instruction(guest, script, instruction)};
    const auto found = std::ranges::find(instructions, line.target, &Instruction::address);
    if (line.target && found != instructions.end()) line.target_line = found - instructions.begin();
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace procscope
