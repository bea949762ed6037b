#include "mgba-plugin/machine/disassembler.h"

#include <array>

#include "mgba-plugin/machine/libmgba.h"

namespace procscope::mgba {

namespace {

/// Decodes one instruction. For a BL, joins the two halves and sets `size` to 4.
ARMInstructionInfo decode_thumb(const Memory& memory, Address address, std::uint32_t& size) {
  ARMInstructionInfo first{};
  ARMInstructionInfo second{};
  ARMInstructionInfo both{};
  MGBA(ARMDecodeThumb)(memory.u16(address).value_or(0), &first);
  MGBA(ARMDecodeThumb)(memory.u16(address + 2).value_or(0), &second);
  if (!MGBA(ARMDecodeThumbCombine)(&first, &second, &both)) return first;
  size = 4;
  return both;
}

/// This CPU has no call through a register, so code sets LR and then branches.
bool follows_mov_lr_pc(const Memory& memory, Address address, bool thumb) {
  return thumb ? memory.u16(address - 2) == 0x46FEU
               : (memory.u32(address - 4).value_or(0) & 0x0FFFFFFFU) == 0x01A0E00FU;
}

}  // namespace

std::optional<CpuInstruction> disassemble(const Memory& memory, Address address, bool thumb) {
  CpuInstruction instruction{.address = address, .size = thumb ? 2U : 4U};
  const auto code = memory.read(address, instruction.size);
  if (!code || address.value() % instruction.size != 0) return std::nullopt;
  // What the instruction reads as the program counter.
  const Address pc = address + 2 * instruction.size;

  ARMInstructionInfo info{};
  if (thumb) {
    info = decode_thumb(memory, address, instruction.size);
  } else {
    MGBA(ARMDecodeARM)(*code, &info);
  }
  std::array<char, 128> text{};
  MGBA(ARMDisassemble)(&info, nullptr, nullptr, pc.value(), text.data(), text.size());
  instruction.text = text.data();
  if (instruction.text.ends_with(' ')) instruction.text.pop_back();

  const bool direct = (info.mnemonic == ARM_MN_B || info.mnemonic == ARM_MN_BL) &&
                      (info.operandFormat & ARM_OPERAND_IMMEDIATE_1) != 0;
  if (direct) instruction.target = pc + static_cast<std::uint32_t>(info.op1.immediate);
  if (info.mnemonic == ARM_MN_LDR && info.memory.baseReg == ARM_PC &&
      (info.memory.format & ARM_MEMORY_IMMEDIATE_OFFSET) != 0) {
    const Address base(pc.value() & ~3U);
    const auto offset = static_cast<std::uint32_t>(info.memory.offset.immediate);
    const bool subtracts = (info.memory.format & ARM_MEMORY_OFFSET_SUBTRACT) != 0;
    instruction.literal = subtracts ? base - offset : base + offset;
  }
  // Hacks call with the second half of a BL alone. The first half alone only sets LR.
  instruction.is_call = info.mnemonic == ARM_MN_BL ? direct || *code >= 0xF800U
                                                   : info.branchType != ARM_BRANCH_NONE &&
                                                         follows_mov_lr_pc(memory, address, thumb);
  return instruction;
}

}  // namespace procscope::mgba
