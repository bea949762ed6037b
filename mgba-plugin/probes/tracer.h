#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include "mgba-plugin/machine/gba.h"
#include "mgba-plugin/machine/machine.h"
#include "mgba-plugin/probes/outlet.h"
#include "mgba-plugin/probes/taps.h"
#include "target/target.h"

namespace procscope::mgba {

/// Tells the engine's events from the CPU's loads, stores and branches. It relies on the engine's
/// data and calls, and never on its code, which hacks overwrite. docs/mgba.md gives the rules.
class Tracer final : private TapListener {
 public:
  /// What the engine has begun, and will finish within a few instructions unless an interrupt
  /// comes between.
  struct Pending {
    struct Callback {
      Address proc, routine;
    };
    /// Loaded from the handler table, and from a slot's two callback fields.
    Address handler;
    bool has_handler = false;
    std::array<Callback, 2> callbacks;
    /// From the call that asks for a start.
    Address script, start_caller;
    /// From the call that asks for an AP, and then from the store that takes a slot.
    Address ap_caller, new_ap, definition;
    /// An update has begun, whose own call to draw this AP is no news.
    Address updating;
  };

  /// A routine or interrupt whose return is awaited.
  struct Call {
    enum class Kind : std::uint8_t { Turn, Interrupt, ApCreate, Wrapper };
    Kind kind = Kind::Turn;
    Address return_address;
    /// At entry; for an interrupt, that of the interrupt mode.
    std::uint32_t stack_pointer = 0;
    std::uint64_t entered = 0;
    /// Of the proc, if this is an instruction's handler.
    std::optional<std::uint32_t> slot;
    /// The call that entered it, if this is a wrapper.
    Address caller;
  };

  struct Slot {
    /// Its start has been reported, and its end has not.
    bool alive = false;
    /// Its end callback has been looked at, as the engine does before it frees a proc.
    bool ending = false;
    /// Its script was cleared in some other way.
    bool wiped = false;
    std::uint32_t lock = 0;
    /// Where its address was last loaded from, and Tracer::context() then.
    Address source;
    std::uint64_t source_context = 0;
  };

  /// All that it remembers. A plain value: going back in time is restoring a copy.
  struct State {
    Pending pending;
    /// Those of the code that each interrupt under way cut into.
    std::vector<Pending> interrupted;
    std::vector<Call> calls;
    std::vector<Slot> slots;
    std::vector<bool> live_aps;
    bool any_wiped = false;
    /// The instructions that have loaded from the handler table.
    std::vector<Address> dispatchers;
    /// The opcode that may be dispatched next has no entry in that table.
    bool wild_cursor = false;
    std::uint64_t frame_began = 0;
    /// The instruction that enabled each DMA channel, where that was seen.
    std::array<Address, gba::kDmaControls.size()> dma_enablers;
  };

  /// The profile's pool, and its AP array if it has one, must lie in RAM.
  Tracer(Machine& machine, const Profile& profile, Outlet& outlet);

  /// The kinds that the profile's addresses allow.
  EventMask events() const;
  void set_interest(const Interest& interest);

  const State& state() const { return state_; }
  /// Call these after the machine has been put into another state.
  void restore(const State& state);
  /// Reports what is alive, and Attached.
  void attach(const SymbolTable& symbols);
  void report_reset();

  /// Call this before FrameEnd. It reports what changed behind the taps' back.
  void end_frame();

 private:
  struct Routine {
    Address address;
    void (Tracer::*entered)();
  };
  struct Watch {
    AddressRange range;
    std::uint32_t value = 0;
  };

  State fresh_state() const;
  void mark();
  void choose_extras();
  /// Whether any wanted event says who made a store.
  bool names_writers() const { return outlet_.wants(EventKind::Lock) || !watches_.empty(); }
  /// Visits each address to which a branch would mean something.
  void each_awaited(auto visit) const {
    const auto visit_pending = [&](const Pending& pending) {
      visit(pending.handler);
      for (const Pending::Callback& callback : pending.callbacks) visit(callback.routine);
    };
    for (const Routine& routine : routines_) visit(routine.address);
    for (const Address wrapper : wrappers_) visit(wrapper);
    for (const Call& call : state_.calls) visit(call.return_address);
    visit_pending(state_.pending);
    for (const Pending& pending : state_.interrupted) visit_pending(pending);
  }
  std::uint32_t value_of(AddressRange range) const;
  std::uint32_t lock_of(std::uint32_t slot) const;
  std::uint32_t field(std::uint32_t slot, const Field& field) const {
    std::uint32_t word = 0;
    std::memcpy(&word, &pool_[slot * profile_.proc.size + field.offset], sizeof word);
    return word;
  }
  Address definition_in(std::uint32_t ap_slot) const;

  // tracer_calls.cpp
  void branched(Address target) override;
  bool returned(Address target);
  bool dispatched(Address target);
  bool begin_turn();
  /// False if there is no room, and then no return will be reported.
  bool push(Call::Kind kind);
  void pop();
  void begin_instruction(std::uint32_t slot);
  /// The call that has just been made; or, if a wrapper made it, the call of that wrapper.
  Address caller() const;
  void find_wrappers(const SymbolTable& symbols);
  void on_wrapper_call();
  void on_interrupt();
  void on_restart();
  void on_start_call();
  void on_end_call();
  void on_ap_create_call();
  void on_ap_switch();
  void on_ap_update();
  void on_ap_display();
  void report_ap_call(EventKind kind, std::uint32_t value);

  // tracer_data.cpp
  void loaded(Address address, std::uint32_t value) override;
  void stored(Address address, std::uint32_t value) override;
  void loaded_from_slot(std::uint32_t slot, std::uint32_t offset, std::uint32_t value);
  void check_cursor(Address cursor);
  void stored_in_slot(std::uint32_t slot, std::uint32_t offset);
  void stored_in_ap(std::uint32_t slot);
  void stored_in_register(Address address, std::uint32_t value);
  void check_watches(Address writer);
  bool on_stack(Address address) const;
  bool is_link(Address address) const;
  Address writer() const;
  std::uint64_t context() const;
  void report_end(std::uint32_t slot);
  void report_new_ap();
  void settle();

  Machine& machine_;
  const ARMCore& cpu_;
  const Profile& profile_;
  Outlet& outlet_;
  Taps taps_;

  AddressRange pool_range_, handlers_, aps_;
  std::span<const std::uint8_t> pool_, rom_;
  std::vector<Routine> routines_;
  /// The engine's routines that start or end a proc for their caller, as Proc_StartBlocking does.
  std::vector<Address> wrappers_;
  Interest interest_;
  std::vector<Watch> watches_;
  State state_;
};

}  // namespace procscope::mgba
