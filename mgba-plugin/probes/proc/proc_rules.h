#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "mgba-plugin/probes/call_tracker.h"
#include "mgba-plugin/probes/writers.h"

namespace procscope::mgba {

/// Detects proc events from the CPU's loads, stores and branches. It relies on the engine's data
/// and calls, and never on its code, which hacks overwrite. docs/mgba.md gives the rules.
class ProcRules {
 public:
  struct Pending {
    struct Callback {
      Address proc, routine;
    };
    /// Loaded from the handler table, and from a slot's two callback fields.
    std::optional<Address> handler;
    std::array<Callback, 2> callbacks;
    /// From the call that asks for a start.
    Address script, start_caller;
  };

  struct Slot {
    /// Its start has been reported, and its end has not.
    bool alive = false;
    /// Its end callback field has been read, as the engine does before it frees a proc.
    bool ending = false;
    /// Its script field was cleared, but not by a normal end.
    bool wiped = false;
    std::uint32_t lock = 0;
    /// Where the proc's address was last loaded from, and the value of context() at that load.
    Address source;
    std::uint64_t source_context = 0;
  };

  struct State {
    PerInterrupt<Pending> pending;
    std::vector<Slot> slots;
    bool any_wiped = false;
    /// The instructions that have loaded from the handler table.
    std::vector<Address> dispatchers;
    /// The opcode that may be dispatched next has no entry in the handler table.
    bool wild_cursor = false;
    std::uint64_t frame_began = 0;
  };

  /// The profile's pool must lie in RAM.
  ProcRules(Tracer& tracer, const Machine& machine, const Profile& profile, Taps& taps,
            CallTracker& calls, const Writers& writers, EventQueue& events);

  /// The kinds that the profile's addresses allow.
  EventMask kinds() const;
  /// Call this when the wanted kinds have changed.
  void mark();
  void set_wrappers(std::vector<Address> wrappers);

  const State& state() const { return state_; }
  void restore(const State& state);
  void reset();
  /// Registers a proc that was alive before the Tracer attached.
  void adopt(Address proc);
  bool any_alive() const;

  void branched(Address target);
  void loaded(const Access& load);
  void stored(const Access& store);
  void suspend() { state_.pending.suspend(); }
  void resume() { state_.pending.resume(); }
  void turn_ended(const Call& turn, bool by_return);
  void end_frame() { state_.frame_began = events_.now().clock; }
  /// Reports an End for each proc that was cleared without a normal end. If every proc was cleared,
  /// it reports nothing and returns false: the game is restarting.
  bool report_wiped();

 private:
  Pending& pending() { return state_.pending.current; }
  void each_awaited(auto visit) const;
  void mark_awaited();
  void choose_extras();

  bool dispatched(Address target);
  void begin_instruction(std::uint32_t slot);
  bool begin_turn(std::optional<std::uint32_t> slot);
  void on_start_call();
  void on_end_call();
  void report_end(std::uint32_t slot);

  bool loaded_handler(const Access& load);
  void loaded_from_slot(std::uint32_t slot, std::uint32_t offset, std::uint32_t value);
  void stored_in_slot(std::uint32_t slot, std::uint32_t offset, const Access& store);
  void check_cursor(Address cursor);

  std::uint32_t field(std::uint32_t slot, const Field& field) const;
  std::uint32_t lock_of(std::uint32_t slot) const;
  bool on_stack(Address address) const;
  bool is_link(Address address) const;
  std::uint64_t context() const;

  Tracer& tracer_;
  const Memory& memory_;
  const ARMCore& cpu_;
  const Profile& profile_;
  Taps& taps_;
  CallTracker& calls_;
  const Writers& writers_;
  EventQueue& events_;

  AddressRange pool_, handlers_;
  std::span<const std::uint8_t> pool_bytes_, rom_;
  std::vector<Address> wrappers_;
  State state_;
};

}  // namespace procscope::mgba
