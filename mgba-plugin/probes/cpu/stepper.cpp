#include "mgba-plugin/probes/cpu/stepper.h"

#include <algorithm>
#include <utility>

#include "mgba-plugin/machine/libmgba.h"
#include "target/gba.h"

namespace procscope::mgba {

namespace {

/// No routine runs straight on for this many bytes.
constexpr std::uint32_t kLongestStretch = 0x10000;
/// Code in RAM may be replaced, so a branch that lands within this many bytes before a breakpoint
/// is checked every time.
constexpr std::uint32_t kNearInRam = 0x400;

/// Whether the instruction is an unconditional branch. It is safe to miss one: that only makes more
/// code be stepped.
bool always_branches(const ARMCore& cpu, Address address) {
  const std::uint32_t low = fetch_halfword(cpu, address.value());
  if (cpu.executionMode == MODE_THUMB) {
    // B, the second half of BL, BX, MOV PC, and POP {PC}.
    return (low & 0xF800U) == 0xE000U || low >= 0xF800U || (low & 0xFF80U) == 0x4700U ||
           (low & 0xFF87U) == 0x4687U || (low & 0xFF00U) == 0xBD00U;
  }
  // B or BL, BX, and LDM {PC}.
  const std::uint32_t word = low | fetch_halfword(cpu, address.value() + 2) << 16U;
  return (word & 0xFE000000U) == 0xEA000000U || (word & 0xFFFFFFF0U) == 0xE12FFF10U ||
         (word & 0xFE108000U) == 0xE8108000U;
}

}  // namespace

void Stepper::listen(CpuListener* listener, const CpuProbes& probes) {
  listener_ = listener;
  every_instruction_ = listener != nullptr && probes.every_instruction;
  std::vector<Address> breakpoints;
  if (listener != nullptr && !every_instruction_) breakpoints = probes.instructions;
  std::ranges::sort(breakpoints);
  if (breakpoints == breakpoints_) return;
  breakpoints_ = std::move(breakpoints);
  stretch_ = {};
  taps_.set_extras(Owner::Stepper, {.judges_branches = !breakpoints_.empty()});
  taps_.forget_judgements();
}

/// Call this when the CPU is about to continue at `start`. If a breakpoint lies ahead, it starts
/// stepping. Returns true if branches to `start` need no further checks.
bool Stepper::enter(Address start) {
  auto next = std::ranges::lower_bound(breakpoints_, start);
  if (next == breakpoints_.end()) return true;
  const bool may_change = gba::is_ram(start) && *next - start < kNearInRam;

  const ARMCore& cpu = machine_.cpu();
  std::uint32_t size = 0;
  for (Address at = start; next != breakpoints_.end() && *next - start < kLongestStretch;
       at = at + instruction_size(cpu)) {
    for (; next != breakpoints_.end() && *next <= at; ++next) size = at - start + 1;
    if (always_branches(cpu, at)) break;
  }
  if (size == 0) return !may_change;
  stretch_ = {start, size};
  machine_.hold();
  return false;
}

bool Stepper::run() {
  judge(next_instruction(machine_.cpu()));
  bool frame_over = false;
  while (!events_.stopped() && !passed_stop() && !frame_over) {
    if (!stop_at_ && !every_instruction_ && !stretch_.contains(next_instruction(machine_.cpu()))) {
      frame_over = machine_.run();
    } else if (machine_.at_instruction() && stops_before_instruction()) {
      break;
    } else {
      frame_over = machine_.step();
    }
  }
  return frame_over;
}

/// An instruction is done once the clock has moved on from the value that it began at.
bool Stepper::passed_stop() {
  if (!stop_at_ || stop_at_->phase != Position::Phase::AfterEvents) return false;
  if (events_.before_now() < *stop_at_) return false;
  stopped_at_ = stop_at_;
  return true;
}

bool Stepper::stops_before_instruction() {
  const Position position = events_.before_now();
  const bool listened_for =
      every_instruction_ ||
      (!breakpoints_.empty() &&
       std::ranges::binary_search(breakpoints_, next_instruction(machine_.cpu())));
  const bool stops = (stop_at_ && position >= *stop_at_) ||
                     (listened_for && std::exchange(told_, position) != position &&
                      listener_->before_instruction(position, machine_.registers()));
  if (stops) stopped_at_ = position;
  return stops;
}

}  // namespace procscope::mgba
