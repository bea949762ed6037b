#pragma once

#include "target/cpu.h"

namespace procscope::mgba {

/// A Disassembler, by libmgba's decoder.
std::optional<CpuInstruction> disassemble(const Memory& memory, Address address, bool thumb);

}  // namespace procscope::mgba
