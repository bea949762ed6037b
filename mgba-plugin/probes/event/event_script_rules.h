#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engines/event/dispatch.h"
#include "engines/event/engine.h"
#include "mgba-plugin/probes/event_queue.h"
#include "mgba-plugin/probes/taps.h"

namespace procscope::mgba {

/// Detects the instructions of event scripts from the CPU's branches. An instruction begins at a
/// branch to the handler of the code under an event proc's cursor, with that proc in r0. It ends
/// when the handler returns. While no event proc lives, no branch is marked.
class EventScriptRules {
 public:
  static constexpr EventMask kKinds = {kEventScriptStep, kEventScriptResult};

  struct State {
    struct Runner {
      Address proc, script;
      /// The instruction that it began last.
      Address last;
    };
    struct Handler {
      Address proc, instruction, return_address;
      std::uint32_t stack_pointer = 0;
    };
    std::vector<Runner> runners;
    EventGame game = EventGame::Fe8;
    /// The handler's address for each code, even for a code past the end of its table. Empty when
    /// `runners` is empty.
    std::vector<Address> targets;
    /// The handler that is running, if any.
    std::optional<Handler> handler;
  };

  EventScriptRules(const Machine& machine, const Guest& guest, Taps& taps, EventQueue& events)
      : cpu_(machine.cpu()), guest_(guest), taps_(taps), events_(events) {}

  const State& state() const { return state_; }
  void restore(const State& state);

  /// For every proc that starts, or was alive before the Tracer attached.
  void proc_started(Address proc, Address script);
  /// A handler that ends in a tail call returns with the same branch as that call, so call this
  /// before CallTracker::branched().
  void check_return(Address target);
  /// Do not call this for the return from an interrupt, which can land on a handler's first
  /// instruction.
  void branched(Address target);

 private:
  void forget_ended();

  const ARMCore& cpu_;
  Guest guest_;
  Taps& taps_;
  EventQueue& events_;
  State state_;
};

}  // namespace procscope::mgba
