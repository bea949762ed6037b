#include "decode/instruction.h"

#include <algorithm>

#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

std::string describe_word(const Guest& guest, std::uint32_t word) {
  if (guest.memory.contains(Address(word)) && word >= 0x10000) {
    return guest.symbols.describe(Address(word));
  }
  return fmt::format(fmt::runtime(word < 10 ? "{}" : "0x{:X}"), word);
}

/// The routine that the engine would call for `code`; null while its dictionary is not known.
Address handler_of(const Guest& guest, std::uint16_t code) {
  const Profile& profile = guest.profile;
  const std::uint32_t key = code & profile.instructions.dispatch_mask;
  const Address registry = profile.at(Site::Registry);
  const Address table =
      registry ? guest.memory.pointer(registry + 4 * (key >> 8U)) : profile.at(Site::Handlers);
  if (!table) return {};
  return profile.code_address(guest.memory.pointer(table + 4 * (key & 0xFFU)));
}

/// All that the header tells of an instruction that has no row in the table.
std::string describe_unknown_operands(const Guest& guest, const Instruction& instruction) {
  std::string text = fmt::format(" {}", instruction.immediate());
  for (std::uint32_t offset = 4; offset < instruction.size; offset += 4) {
    text += ", " + describe_word(guest, guest.memory.u32(instruction.address + offset).value_or(0));
  }
  if (guest.profile.instructions.dispatches(instruction.code())) {
    const Address handler = handler_of(guest, instruction.code());
    if (const Symbol* symbol = handler ? guest.symbols.at(handler) : nullptr) {
      text += fmt::format(" ({})", printable(symbol->name));
    }
  }
  return text;
}

}  // namespace

std::uint32_t Instruction::value(const OperandSpec& operand) const {
  return operand.word == 0 ? static_cast<std::uint32_t>(immediate()) : words.at(operand.word);
}

std::optional<std::uint32_t> Instruction::operand(OperandKind kind) const {
  if (opcode == nullptr) return std::nullopt;
  const auto found = std::ranges::find(opcode->operands, kind, &OperandSpec::kind);
  if (found == opcode->operands.end()) return std::nullopt;
  return value(*found);
}

std::optional<Instruction> decode_instruction(const Guest& guest, Address address) {
  const auto header = guest.memory.u32(address);
  if (!header) return std::nullopt;

  const InstructionSet& set = guest.profile.instructions;
  Instruction instruction{.address = address, .words = {*header}};
  instruction.opcode = set.find(instruction.code());
  if (instruction.opcode != nullptr) {
    instruction.size = instruction.opcode->size;
  } else if (set.fixed_size != 0) {
    instruction.size = set.fixed_size;
  } else {
    instruction.size = 4 * std::max(*header >> 12U & 0xFU, 1U);
  }

  for (std::uint32_t i = 1; i < instruction.words.size() && 4 * i < instruction.size; ++i) {
    const auto word = guest.memory.u32(address + 4 * i);
    if (!word) return std::nullopt;
    instruction.words[i] = *word;
  }
  return instruction;
}

std::string mnemonic(const Guest& guest, const Instruction& instruction) {
  if (instruction.opcode != nullptr) return instruction.opcode->name;
  const InstructionSet& set = guest.profile.instructions;
  if (!set.dispatches(instruction.code())) return fmt::format("BAD_{:04X}", instruction.code());
  const std::uint32_t key = instruction.code() & set.dispatch_mask;
  return fmt::format("Dict{}_{:02X}", key >> 8U, key & 0xFFU);
}

std::string describe(const Guest& guest, const Instruction& instruction,
                     const OperandSpec& operand) {
  const std::uint32_t value = instruction.value(operand);
  switch (operand.kind) {
    case OperandKind::Number:
    case OperandKind::Label: return std::to_string(static_cast<std::int32_t>(value));
    case OperandKind::Routine:
      return guest.symbols.describe(guest.profile.code_address(Address(value)));
    case OperandKind::Script: return guest.symbols.describe(Address(value));
    case OperandKind::Text:
      if (const auto text = guest.memory.text(Address(value))) return '"' + printable(*text) + '"';
      return to_string(Address(value));
    case OperandKind::Word: break;
  }
  return describe_word(guest, value);
}

std::string describe(const Guest& guest, const Instruction& instruction) {
  std::string text = mnemonic(guest, instruction);
  if (instruction.opcode == nullptr) return text + describe_unknown_operands(guest, instruction);

  const char* separator = " ";
  for (const OperandSpec& operand : instruction.opcode->operands) {
    text += separator + describe(guest, instruction, operand);
    separator = ", ";
  }
  return text;
}

std::string describe_instruction_at(const Guest& guest, Address address) {
  const auto instruction = decode_instruction(guest, address);
  return instruction ? describe(guest, *instruction) : "(outside memory)";
}

}  // namespace procscope
