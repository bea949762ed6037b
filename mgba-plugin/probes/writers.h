#pragma once

#include <array>

#include "mgba-plugin/machine/gba.h"
#include "mgba-plugin/probes/taps.h"

namespace procscope::mgba {

/// Knows which of the game's instructions is behind a store, also when DMA or the BIOS makes it.
class Writers {
 public:
  /// The instruction that enabled each DMA channel, where that was seen.
  using State = std::array<Address, gba::kDmaControls.size()>;

  Writers(const Machine& machine, Taps& taps);

  const State& state() const { return dma_enablers_; }
  void restore(const State& state) { dma_enablers_ = state; }

  /// Call this while a store is being reported.
  Address instruction() const;

  void stored(const Access& store);

 private:
  const Machine& machine_;
  State dma_enablers_;
};

}  // namespace procscope::mgba
