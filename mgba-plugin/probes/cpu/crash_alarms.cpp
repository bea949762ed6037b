#include "mgba-plugin/probes/cpu/crash_alarms.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "mgba-plugin/machine/libmgba.h"

namespace procscope::mgba {

CrashAlarms::CrashAlarms(const Machine& machine, Taps& taps, const Writers& writers,
                         const EventQueue& events, AlarmList& alarms)
    : machine_(machine),
      cpu_(machine.cpu()),
      taps_(taps),
      writers_(writers),
      events_(events),
      alarms_(alarms) {}

void CrashAlarms::set(bool on, Address stack_floor) {
  floor_ = on ? stack_floor : Address();
  taps_.set_stack_limit(stack_limit());
  if (on == on_) return;
  on_ = on;
  taps_.set_extras(Owner::CrashAlarms, {.judges_branches = on});
  taps_.forget_judgements();
  if (!on) return taps_.unmark_all(Owner::CrashAlarms);
  taps_.mark_stores(Owner::CrashAlarms, gba::kDebugText);
  taps_.mark_stores(Owner::CrashAlarms, {gba::kDebugFlags, 2});
}

void CrashAlarms::restore(const State& state) {
  state_ = state;
  taps_.set_stack_limit(stack_limit());
}

Address CrashAlarms::stack_limit() const {
  return state_.deepest ? std::min(state_.deepest, floor_) : floor_;
}

void CrashAlarms::check_stack() {
  const Address sp(reg(cpu_, ARM_SP));
  if (sp >= stack_limit() || !in_game_mode(cpu_)) return;
  raise(Alarm::Kind::DeepStack, sp, stack_limit().value());
  state_.deepest = sp;
  taps_.set_stack_limit(sp);
}

bool CrashAlarms::judge(const Branch& branch) {
  if (!on_) return true;
  check_stack();
  const Address target = branch.target;
  if (gba::kBios.contains(target)) {
    if (!branch.from_bios && !may_enter_bios(target)) raise(Alarm::Kind::BadBranch, target);
    // A vector is a good target only for its exception.
    return !target || target > gba::kInterruptVector;
  }

  const int region = machine_.board().memory.activeRegion;
  const bool holds_code = gba::is_ram(target) || region == kVramRegion || region >= kFirstRomRegion;
  const std::uint32_t word = holds_code ? word_at(target) : 0;
  if (word == 0 || word == ~0U) {
    raise(Alarm::Kind::BadBranch, target);
  } else if (cpu_.executionMode == MODE_ARM && may_be_thumb(branch, word)) {
    raise(Alarm::Kind::MaybeThumb, target);
  }
  return true;
}

bool CrashAlarms::may_enter_bios(Address target) const {
  // LDR PC, [R0, #-4], with which the BIOS calls the game's interrupt handler.
  constexpr std::uint32_t kCallsHandler = 0xE510F004;
  if (cpu_.executionMode != MODE_ARM) return false;
  switch (cpu_.privilegeMode) {
    case MODE_UNDEFINED: return target == gba::kUndefinedVector;
    case MODE_SUPERVISOR: return target == gba::kSwiVector;
    case MODE_IRQ: return target == gba::kInterruptVector || word_at(target - 4) == kCallsHandler;
    default: return false;
  }
}

/// Nearly every ARM routine begins with an instruction that has no condition, and two Thumb
/// instructions seldom look like one.
bool CrashAlarms::may_be_thumb(const Branch& branch, std::uint32_t word) const {
  const Address target = branch.target;
  if (target.value() % 4 == 0 && word >> 28U == 0xE) return false;
  if (branch.from_bios) {
    // Every other way out of the BIOS is a return.
    return cpu_.privilegeMode == MODE_IRQ &&
           target == Address(machine_.peek(gba::kInterruptHandler, 4) & ~1U);
  }
  if (target.value() % 4 != 0) return true;

  // After a BL or a BX, it is a return to ARM code.
  const std::uint32_t before = word_at(target - 4);
  if (before >> 24U == 0xEB || (before & 0x0FFFFFF0U) == 0x012FFF10U) return false;
  return std::ranges::any_of(std::span(cpu_.gprs).first(ARM_PC), [&](std::int32_t value) {
    return Address(static_cast<std::uint32_t>(value) & ~1U) == target;
  });
}

std::uint32_t CrashAlarms::word_at(Address address) const {
  return fetch_halfword(cpu_, address.value()) | fetch_halfword(cpu_, address.value() + 2) << 16U;
}

void CrashAlarms::hit_undefined(Address instruction) {
  if (on_) raise(Alarm::Kind::Undefined, instruction);
}

void CrashAlarms::stored(const Access& store) {
  constexpr std::uint32_t kSend = 0x100, kLevel = 7;
  auto& report = state_.report;
  if (gba::kDebugText.contains(store.address)) {
    std::memcpy(&report[store.address - gba::kDebugText.start], &store.value, store.size);
  }
  if (store.address != gba::kDebugFlags || (store.value & kSend) == 0 || !machine_.board().debug) {
    return;
  }
  if ((store.value & kLevel) == 0) {
    alarms_.add({.kind = Alarm::Kind::Fatal,
                 .position = events_.before_now(),
                 .address = writers_.describe(store).instruction,
                 .text = std::string(report.begin(), std::ranges::find(report, '\0'))});
  }
  report = {};
}

void CrashAlarms::raise(Alarm::Kind kind, Address address, std::uint32_t value) {
  alarms_.add({.kind = kind, .position = events_.before_now(), .address = address, .value = value});
}

}  // namespace procscope::mgba
