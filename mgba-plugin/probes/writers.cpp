#include "mgba-plugin/probes/writers.h"

#include <algorithm>

#include "mgba-plugin/machine/libmgba.h"

namespace procscope::mgba {

namespace {

/// Only runaway recursion or a corrupt stack gets this deep.
constexpr std::size_t kDeepestBiosCall = 16;

}  // namespace

Writers::Writers(const Machine& machine, Taps& taps, const EventQueue& events)
    : board_(machine.board()), cpu_(machine.cpu()), events_(events) {
  for (const Address control : gba::kDmaControls) taps.mark_stores(Owner::Writers, {control, 4});
}

void Writers::stored(const Access& store) {
  const std::uint32_t address = store.address.value();
  const auto* control = std::ranges::find(gba::kDmaControls, Address(address & ~3U));
  const bool enables = (store.value << (8 * (address & 3U)) & gba::kDmaEnable) != 0;
  if (control == gba::kDmaControls.end() || !enables) return;
  const Store enabler = describe(store);
  const auto channel = static_cast<std::size_t>(control - gba::kDmaControls.begin());
  state_.dma_enablers[channel] = {enabler.instruction, enabler.asked_at};
}

void Writers::swi_began(std::uint32_t number) {
  in_swi_ = true;
  const std::uint32_t sp = stack_pointer(cpu_, BANK_SUPERVISOR);
  std::vector<BiosCall>& calls = state_.bios_calls;
  while (!calls.empty() && (calls.back().stack_pointer <= sp || calls.size() == kDeepestBiosCall)) {
    calls.pop_back();
  }
  calls.push_back({{current_instruction(cpu_), events_.before_now()},
                   number,
                   {reg(cpu_, 0), reg(cpu_, 1), reg(cpu_, 2)},
                   sp});
}

Store Writers::describe(const Access& store) const {
  const Position now = events_.before_now();
  Store described{.position = Position::after(now.frame, now.clock),
                  .address = store.address,
                  .size = store.size,
                  .value = store.value,
                  .previous = store.previous,
                  .instruction = store.instruction,
                  .asked_at = now};
  if (board_.performingDMA != 0) {
    // A transfer may come long after the code that asked for it. mGBA's own dmaPC is only where the
    // CPU stood when the last unit was copied.
    const std::size_t channel = static_cast<std::size_t>(board_.performingDMA) >> 1U;
    described.writer = Store::Writer::Dma;
    described.instruction = state_.dma_enablers[channel].instruction;
    described.asked_at = state_.dma_enablers[channel].position;
    described.from = Address(board_.memory.dma[channel].nextSource & ~(store.size - 1));
  } else if (in_swi_ || gba::kBios.contains(store.instruction)) {
    describe_bios(described);
  }
  return described;
}

void Writers::describe_bios(Store& store) const {
  store.writer = Store::Writer::Bios;
  // The BIOS saves registers at an interrupt. No instruction of the game causes those stores.
  if (!in_swi_ && !in_game_mode(cpu_) && cpu_.privilegeMode != MODE_SUPERVISOR) return;
  if (const BiosCall* call = bios_call()) {
    store.instruction = call->request.instruction;
    store.asked_at = call->request.position;
    store.from = source_of(*call, store.address);
  } else if (in_game_mode(cpu_)) {
    // The call came before a loaded savestate, but the supervisor's LR still points after it.
    PSR asker{};
    asker.packed = cpu_.bankedSPSRs[BANK_SUPERVISOR];
    const auto after = static_cast<std::uint32_t>(cpu_.bankedRegisters[BANK_SUPERVISOR][1]);
    store.instruction = Address(after - (asker.t != 0 ? 2 : 4));
    store.asked_at = {};
  }
}

const Writers::BiosCall* Writers::bios_call() const {
  const bool just_called = in_swi_ || cpu_.privilegeMode == MODE_SUPERVISOR;
  const std::uint32_t sp = stack_pointer(cpu_, BANK_SUPERVISOR);
  const auto call =
      std::find_if(state_.bios_calls.rbegin(), state_.bios_calls.rend(),
                   [&](const BiosCall& one) { return just_called || one.stack_pointer > sp; });
  return call != state_.bios_calls.rend() ? &*call : nullptr;
}

Address Writers::source_of(const BiosCall& call, Address address) const {
  constexpr std::uint32_t kFill = 1U << 24U, kWords = 1U << 26U;
  const Address stack = gba::unmirrored(Address(reg(cpu_, ARM_SP)));
  const AddressRange pushed{stack - gba::kLongestTransfer, gba::kLongestTransfer};
  if (!in_swi_ && pushed.contains(address)) return {};

  const auto [source, destination, control] = call.arguments;
  if (call.number >= gba::kFirstUnpackCall && call.number <= gba::kLastUnpackCall) {
    return Address(source);
  }
  if (call.number != gba::kCpuSet && call.number != gba::kCpuFastSet) return {};
  const std::uint32_t aligned =
      call.number == gba::kCpuFastSet || (control & kWords) != 0 ? ~3U : ~1U;
  const std::uint32_t done = address - gba::unmirrored(Address(destination & aligned));
  return Address(source & aligned) + ((control & kFill) != 0 ? 0 : done);
}

}  // namespace procscope::mgba
