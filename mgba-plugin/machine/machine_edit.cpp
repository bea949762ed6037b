// The debugger's own reads and writes. They take no cycles, and no tap sees the writes.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "guest/error.h"
#include "guest/format.h"
#include "mgba-plugin/machine/libmgba.h"
#include "mgba-plugin/machine/machine.h"
#include "target/gba.h"

namespace procscope::mgba {

namespace {

/// Makes `address` the next instruction, in the mode that the CPU is in.
void jump(ARMCore& cpu, Address address) {
  const std::uint32_t size = instruction_size(cpu);
  std::uint32_t pc = address.value() & ~(size - 1);
  cpu.memory.setActiveRegion(&cpu, pc);
  cpu.gprs[ARM_PC] = static_cast<std::int32_t>(pc + size);
  for (std::uint32_t& prefetched : cpu.prefetch) {
    prefetched = fetch_halfword(cpu, pc);
    if (size == 4) prefetched |= fetch_halfword(cpu, pc + 2) << 16U;
    pc += size;
  }
}

void set_cpsr(ARMCore& cpu, std::uint32_t value) {
  constexpr std::array kModes{MODE_USER,  MODE_FIQ,       MODE_IRQ,   MODE_SUPERVISOR,
                              MODE_ABORT, MODE_UNDEFINED, MODE_SYSTEM};
  const auto* mode = std::ranges::find_if(kModes, [&](PrivilegeMode candidate) {
    return static_cast<std::uint32_t>(candidate) == (value & 0x1FU);
  });
  if (mode == kModes.end()) {
    throw Error(fmt::format("The low five bits of 0x{:08X} are not a mode of the CPU.", value));
  }
  const Address next = next_instruction(cpu);
  MGBA(ARMSetPrivilegeMode)(&cpu, *mode);
  cpu.cpsr.packed = static_cast<std::int32_t>(value);
  const ExecutionMode instructions = cpu.cpsr.t != 0 ? MODE_THUMB : MODE_ARM;
  if (instructions != cpu.executionMode) {
    cpu.executionMode = instructions;
    jump(cpu, next);
  }
  // An interrupt that was held off may now be taken.
  cpu.irqh.readCPSR(&cpu);
}

}  // namespace

std::uint32_t Machine::peek(Address address, std::uint32_t size) const {
  const Address at = gba::unmirrored(address);
  if (!gba::kSave.contains(at)) return memory_.read(at, size).value_or(0);

  // The chip's bus is one byte wide. Flash memory has banks, and SRAM repeats.
  const GBASavedata& chip = board_->memory.savedata;
  const bool flash = chip.type == kFlash512 || chip.type == kFlash1M;
  const std::uint8_t* bytes = flash ? chip.currentBank : save_.data();
  const std::uint32_t period = flash || chip.type == kSram512 ? 0x10000 : 0x8000;
  std::uint32_t value = 0;
  for (std::uint32_t i = size; i-- > 0;) value = value << 8U | bytes[(at.value() + i) % period];
  return value;
}

void Machine::write_memory(Address address, std::span<const std::uint8_t> bytes) {
  if (bytes.empty()) return;
  const AddressRange range{gba::unmirrored(address), static_cast<std::uint32_t>(bytes.size())};
  if (range.start >= gba::kRom.start || !memory_.contains(range.start, range.size)) {
    throw Error(fmt::format(
        "Cannot write from {} to {}: only RAM, I/O registers, palettes, VRAM and OAM can change.",
        address, address + (range.size - 1)));
  }
  // Video memory takes only whole halfwords.
  for (Address at(range.start.value() & ~1U); at < range.start + range.size; at = at + 2) {
    const auto byte = [&](Address one) -> std::uint32_t {
      return range.contains(one) ? bytes[one - range.start] : peek(one, 1);
    };
    const auto halfword = static_cast<std::int16_t>(byte(at) | byte(at + 1) << 8U);
    MGBA(GBAStore16)(cpu_, at.value(), halfword, nullptr);
  }
  const Address next = next_instruction(*cpu_);
  if (gba::overlap(range, {gba::unmirrored(next), 2 * instruction_size(*cpu_)})) jump(*cpu_, next);
}

void Machine::write_register(std::size_t index, std::uint32_t value) {
  if (index < Registers::kPc) {
    cpu_->gprs[index] = static_cast<std::int32_t>(value);
  } else if (index == Registers::kPc) {
    jump(*cpu_, Address(value));
    // GDB sets the Thumb bit after the program counter, so bit 1 has to last until then.
    if (cpu_->executionMode == MODE_ARM)
      cpu_->gprs[ARM_PC] |= static_cast<std::int32_t>(value & 2U);
  } else if (index == Registers::kCpsr) {
    set_cpsr(*cpu_, value);
  } else {
    throw Error(fmt::format("The CPU has no register {}.", index));
  }
}

}  // namespace procscope::mgba
