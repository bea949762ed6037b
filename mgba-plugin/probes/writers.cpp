#include "mgba-plugin/probes/writers.h"

#include <algorithm>

#include "mgba-plugin/machine/libmgba.h"

namespace procscope::mgba {

Writers::Writers(const Machine& machine, Taps& taps) : machine_(machine) {
  for (const Address control : gba::kDmaControls) taps.mark_stores(Owner::Writers, {control, 4});
  taps.set_extras(Owner::Writers, {.narrow_stores = true});
}

void Writers::stored(const Access& store) {
  const std::uint32_t address = store.address.value();
  const auto* control = std::ranges::find(gba::kDmaControls, Address(address & ~3U));
  const bool enables = (store.value << (8 * (address & 3U)) & gba::kDmaEnable) != 0;
  if (control == gba::kDmaControls.end() || !enables) return;
  dma_enablers_[static_cast<std::size_t>(control - gba::kDmaControls.begin())] = instruction();
}

Address Writers::instruction() const {
  // A transfer may come long after the code that asked for it. mGBA's own dmaPC is only where the
  // CPU stood when the last unit was copied.
  if (const auto dma = static_cast<std::size_t>(machine_.board().performingDMA); dma != 0) {
    return dma_enablers_[dma >> 1U];
  }
  const ARMCore& cpu = machine_.cpu();
  const Address instruction = current_instruction(cpu);
  if (!gba::kBios.contains(instruction) || cpu.privilegeMode != MODE_SYSTEM) return instruction;

  // For a copy by the BIOS, the SWI that asked for it says more.
  PSR asker{};
  asker.packed = cpu.bankedSPSRs[BANK_SUPERVISOR];
  const auto after = static_cast<std::uint32_t>(cpu.bankedRegisters[BANK_SUPERVISOR][1]);
  return Address(after - (asker.t != 0 ? 2 : 4));
}

}  // namespace procscope::mgba
