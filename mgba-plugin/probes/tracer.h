#pragma once

#include "mgba-plugin/probes/ap/ap_rules.h"
#include "mgba-plugin/probes/cpu/crash_alarms.h"
#include "mgba-plugin/probes/cpu/main_loop.h"
#include "mgba-plugin/probes/cpu/memory_probes.h"
#include "mgba-plugin/probes/cpu/stepper.h"
#include "mgba-plugin/probes/cpu/stray_writes.h"
#include "mgba-plugin/probes/event/event_script_rules.h"
#include "mgba-plugin/probes/proc/proc_rules.h"
#include "mgba-plugin/probes/watches.h"

namespace procscope::mgba {

/// Holds the owners of the taps' marks, and passes each access on to those who asked for it. The
/// engines' rules do not know each other: what concerns more than one of them goes through here.
class Tracer final : private TapListener {
 public:
  /// All that the Tracer remembers. It is a plain value, so going back in time restores a copy.
  struct State {
    CallTracker::State calls;
    Writers::State writers;
    ProcRules::State procs;
    ApRules::State aps;
    CrashAlarms::State crash_alarms;
    StrayWrites::State stray_writes;
    Frame last_main_loop = 0;
    EventScriptRules::State event_scripts;
  };

  Tracer(Machine& machine, const Profile& profile, const SymbolTable& symbols, EventQueue& events);

  /// The kinds that the profile's addresses allow.
  EventMask kinds() const;
  void set_interest(const Interest& interest);

  /// The same as Cpu's methods of these names.
  void listen(CpuListener* listener, const CpuProbes& probes);
  void set_alarms(bool on, Address stack_floor);
  std::vector<Alarm> take_alarms() { return alarms_.take(); }
  Frame last_main_loop() const { return main_loop_.last_frame(); }
  Stepper& stepper() { return stepper_; }

  State state() const;
  /// Call one of these three after the machine has been put into another state.
  void restore(const State& state);
  /// Reports what is alive, and Attached.
  void attach();
  /// Reports that the console has been reset.
  void console_reset();
  /// Call this after the debugger has written to memory.
  void memory_changed();
  /// Call this before FrameEnd. It reports what has changed with no store.
  void end_frame();

  // The owners call these.

  void interrupt_began();
  /// If it ended `by_return`, r0 holds its result.
  void call_ended(const Call& call, bool by_return);
  void turn_began();
  void proc_started(Address proc, Address script) { event_scripts_.proc_started(proc, script); }
  /// The game has jumped to its first instruction, or sets up its engine again.
  void restarted();
  /// Call this before an event that must come after the ends of procs that were cleared.
  void report_any_wiped() {
    if (procs_.state().any_wiped) report_wiped();
  }

 private:
  void branched(Owners owners, Address target) override;
  void loaded(Owners owners, const Access& load) override;
  void stored(Owners owners, const Access& store) override;
  bool judge(const Branch& branch) override;
  void swi_began(std::uint32_t number) override;
  void swi_ended(std::uint32_t number) override;
  void hit_undefined(Address instruction) override { crash_alarms_.hit_undefined(instruction); }

  void forget_machine();
  void reset();
  void report_reset();
  void report_wiped();

  Machine& machine_;
  Guest guest_;
  EventQueue& events_;

  Taps taps_;
  CallTracker calls_;
  Writers writers_;
  ProcRules procs_;
  ApRules aps_;
  EventScriptRules event_scripts_;
  Watches watches_;

  Stepper stepper_;
  MemoryProbes memory_probes_;
  AlarmList alarms_;
  CrashAlarms crash_alarms_;
  StrayWrites stray_writes_;
  MainLoop main_loop_;
};

}  // namespace procscope::mgba
