#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engines/event/dispatch.h"
#include "engines/event/engine.h"
#include "mgba-plugin/probes/event_queue.h"
#include "mgba-plugin/probes/taps.h"

namespace procscope::mgba {

/// Tells the instructions of event scripts from the CPU's branches. One begins at a branch to the
/// handler of the code under an event proc's cursor, with that proc in r0. It ends at the branch
/// back. While no event proc lives, no branch is marked.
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
    /// Where each code leads, even one that is past its table. Empty when `runners` is.
    std::vector<Address> targets;
    /// The one that is running.
    std::optional<Handler> handler;
  };

  EventScriptRules(const Machine& machine, const Guest& guest, Taps& taps, EventQueue& events)
      : cpu_(machine.cpu()), guest_(guest), taps_(taps), events_(events) {}

  const State& state() const { return state_; }
  void restore(const State& state);

  /// For every proc that starts, or was alive before the Tracer attached.
  void proc_started(Address proc, Address script);
  /// A handler's last call may return with the same branch, so this comes before the CallTracker.
  void check_return(Address target);
  /// Not for the branch back from an interrupt, which can land on a handler's first instruction.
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
