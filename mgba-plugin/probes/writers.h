#pragma once

#include <array>
#include <vector>

#include "mgba-plugin/probes/event_queue.h"
#include "mgba-plugin/probes/taps.h"
#include "target/gba.h"

namespace procscope::mgba {

/// Finds which of the game's instructions caused a store, even when DMA or the BIOS makes the
/// store.
class Writers {
 public:
  /// An instruction that started a DMA or called the BIOS. Null if that was before a loaded
  /// savestate.
  struct Request {
    Address instruction;
    Position position;
  };
  struct BiosCall {
    Request request;
    std::uint32_t number = 0;
    std::array<std::uint32_t, 3> arguments{};
    /// The supervisor mode's stack pointer before the call. It is lower during the call.
    std::uint32_t stack_pointer = 0;
  };
  struct State {
    std::array<Request, gba::kDmaControls.size()> dma_enablers;
    /// Outermost first, as an interrupt can call the BIOS too. The last ones may have returned.
    std::vector<BiosCall> bios_calls;
  };

  Writers(const Machine& machine, Taps& taps, const EventQueue& events);

  const State& state() const { return state_; }
  void restore(const State& state) { state_ = state; }

  /// Call this while `store` is being reported.
  Store describe(const Access& store) const;
  /// Whether the current instruction is a SWI. mGBA's own BIOS does much of its work inside the
  /// SWI.
  bool in_swi() const { return in_swi_; }

  void stored(const Access& store);
  void swi_began(std::uint32_t number);
  void swi_ended() { in_swi_ = false; }

 private:
  const BiosCall* bios_call() const;
  void describe_bios(Store& store) const;
  Address source_of(const BiosCall& call, Address address) const;

  const GBA& board_;
  const ARMCore& cpu_;
  const EventQueue& events_;
  State state_;
  bool in_swi_ = false;
};

}  // namespace procscope::mgba
