#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "mgba-plugin/probes/event_queue.h"
#include "mgba-plugin/probes/taps.h"

namespace procscope::mgba {

class Tracer;

/// A routine or interrupt whose return is awaited.
struct Call {
  enum class Kind : std::uint8_t { Turn, Interrupt, ApCreate, Wrapper };
  Kind kind = Kind::Turn;
  /// Of the proc, if this is an instruction's handler.
  std::optional<std::uint32_t> slot;
  /// The call that entered it, if this is a wrapper.
  Address caller;

  Address return_address;
  /// At entry; for an interrupt, that of the interrupt mode.
  std::uint32_t stack_pointer = 0;
  std::uint64_t entered = 0;
};

/// The state of an operation that an engine has begun, and will finish within a few instructions.
/// An interrupt can come in between and use the same engine, so each interrupt has its own value.
template <typename Value>
struct PerInterrupt {
  Value current{};
  std::vector<Value> suspended;

  void suspend() { suspended.push_back(std::exchange(current, {})); }
  void resume() {
    current = suspended.back();
    suspended.pop_back();
  }
};

/// Tracks every interrupt, and each call given to push(), until it returns. It tells the Tracer
/// when an interrupt begins, and when an interrupt or a call ends.
class CallTracker {
 public:
  /// Outermost first.
  using State = std::vector<Call>;

  CallTracker(Tracer& tracer, const Machine& machine, Taps& taps, const EventQueue& events);

  const State& state() const { return calls_; }
  void restore(const State& state);
  /// Null if no call is under way.
  const Call* innermost() const { return calls_.empty() ? nullptr : &calls_.back(); }

  /// Call this at a routine's first instruction. It fills in `return_address`, `stack_pointer` and
  /// `entered`. Returns false if calls are nested too deep; the call's end is then not reported.
  bool push(Call call);
  /// Call this at a routine's first instruction. Returns the address of the call that has just been
  /// made or, if a wrapper made it, of the call to that wrapper.
  Address caller() const;

  /// Returns true if the branch was an interrupt or a return, so that it is not taken for a call.
  bool branched(Address target);

 private:
  bool returned(Address target);
  void interrupted();
  void pop(bool by_return);

  Tracer& tracer_;
  const Memory& memory_;
  const ARMCore& cpu_;
  Taps& taps_;
  const EventQueue& events_;
  State calls_;
};

}  // namespace procscope::mgba
