#pragma once

#include <vector>

#include "mgba-plugin/probes/call_tracker.h"

namespace procscope::mgba {

/// Detects AP events from the stores to the AP array and the calls of the AP routines.
class ApRules {
 public:
  struct Pending {
    /// `caller` is set by the call that creates an AP, and the others by the store that takes a
    /// slot.
    Address caller, new_ap, definition;
    /// An update has begun, whose own call to draw this AP is not reported again.
    Address updating;
  };
  struct State {
    PerInterrupt<Pending> pending;
    /// For each slot.
    std::vector<bool> live;
  };

  /// The profile's AP array, if it has one, must lie in RAM.
  ApRules(Tracer& tracer, const Machine& machine, const Profile& profile, Taps& taps,
          CallTracker& calls, EventQueue& events);

  /// The kinds that the profile's addresses allow.
  EventMask kinds() const;
  /// Call this when the wanted kinds have changed.
  void mark();

  const State& state() const { return state_; }
  void restore(const State& state) { state_ = state; }
  void reset();
  /// Registers an AP that was in use before the Tracer attached.
  void adopt(Address ap) { state_.live[*profile_.ap_slot_of(ap)] = true; }
  bool any_alive() const;

  void branched(Address target);
  void stored(const Access& store);
  void suspend() { state_.pending.suspend(); }
  void resume() { state_.pending.resume(); }
  void turn_began();
  void create_ended();
  /// Reports the APs that were cleared with no store.
  void report_wiped();

 private:
  Pending& pending() { return state_.pending.current; }
  void on_create();
  void on_display();
  void check_slot(std::uint32_t slot);
  void report_call(EventKind kind, std::uint32_t value);
  void report_new_ap();

  Tracer& tracer_;
  const Memory& memory_;
  const ARMCore& cpu_;
  const Profile& profile_;
  Taps& taps_;
  CallTracker& calls_;
  EventQueue& events_;
  /// Empty if the game has none, or if it is not known.
  AddressRange array_;
  State state_;
};

}  // namespace procscope::mgba
