#include "decode/listing.h"

#include <algorithm>
#include <span>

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

/// How many instructions at the head of `listing` surely belong to its script. The rest may be
/// whatever lies behind it. `at` is an instruction that a proc has come to, or null.
std::size_t count_certain(const Guest& guest, std::span<const Instruction> listing, Address at) {
  if (listing.empty()) return 0;
  const Address start = listing[0].address;
  const Symbol* symbol = guest.symbols.at(start);
  if (symbol != nullptr && symbol->size != 0) return listing.size();
  const auto label_of = [&](const Instruction& instruction) {
    const auto label = instruction.operand(OperandKind::Label);
    return label ? find_label(guest, start, *label).value_or(Address()) : Address();
  };

  // The furthest instruction that the proc is at, or that a goto leads to or comes back from.
  Address reached = at;
  for (std::size_t i = 1; i < listing.size(); ++i) {
    const Instruction& last = listing[i - 1];
    reached = std::max(reached, label_of(last));
    const bool closes = listing[i].effect() == Effect::End;
    if (!may_end_script(last.effect()) || closes || listing[i].address <= reached) continue;

    // Look for a later goto back into the certain part. Ignore it if the rest also has that label,
    // because then the goto may belong to the next script in memory.
    const auto rest = listing.subspan(i);
    const auto comes_back = [&](const Instruction& instruction) {
      const Address label = label_of(instruction);
      return label && label <= last.address && std::ranges::none_of(rest, [&](const auto& other) {
               return other.effect() == Effect::Label && label_of(other) == label;
             });
    };
    const auto back = std::ranges::find_if(rest, comes_back);
    if (back == rest.end()) return i;
    reached = back->address;
  }
  return listing.size();
}

}  // namespace

std::vector<ListingLine> list_script(const Guest& guest, Address script, Address at) {
  const std::vector<Instruction> instructions =
      at ? decode_script_around(guest, script, at) : decode_script(guest, script);
  const std::size_t certain = count_certain(guest, instructions, at);
  std::vector<ListingLine> lines;
  lines.reserve(instructions.size());
  for (const Instruction& instruction : instructions) {
    ListingLine line{instruction, target_of(guest, script, instruction)};
    line.uncertain = lines.size() >= certain;
    if (!line.uncertain) line.problem = check_instruction(guest, script, instruction);
    const auto found = std::ranges::find(instructions, line.target, &Instruction::address);
    if (line.target && found != instructions.end()) line.target_line = found - instructions.begin();
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace procscope
