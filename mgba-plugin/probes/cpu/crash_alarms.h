#pragma once

#include <array>

#include "mgba-plugin/probes/cpu/alarm_list.h"
#include "mgba-plugin/probes/writers.h"
#include "target/gba.h"

namespace procscope::mgba {

/// Raises the alarms that need no knowledge of an engine: all kinds but StrayWrite.
class CrashAlarms {
 public:
  struct State {
    /// The lowest value of the stack pointer below the floor. Null if it has never gone below.
    Address deepest;
    /// What has been written to the debug port. mGBA erases its own copy as that is sent.
    std::array<char, gba::kDebugText.size> report{};
  };

  CrashAlarms(const Machine& machine, Taps& taps, const Writers& writers, const EventQueue& events,
              AlarmList& alarms);

  void set(bool on, Address stack_floor);
  const State& state() const { return state_; }
  void restore(const State& state);

  /// As TapListener::judge().
  bool judge(const Branch& branch);
  void hit_undefined(Address instruction);
  void stored(const Access& store);

 private:
  Address stack_limit() const;
  void check_stack();
  bool may_enter_bios(Address target) const;
  bool may_be_thumb(const Branch& branch, std::uint32_t word) const;
  std::uint32_t word_at(Address address) const;
  void raise(Alarm::Kind kind, Address address, std::uint32_t value = 0);

  const Machine& machine_;
  const ARMCore& cpu_;
  Taps& taps_;
  const Writers& writers_;
  const EventQueue& events_;
  AlarmList& alarms_;

  bool on_ = false;
  Address floor_;
  State state_;
};

}  // namespace procscope::mgba
