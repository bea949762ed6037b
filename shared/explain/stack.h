#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cpu/call_stack.h"
#include "history/run.h"

namespace procscope {

/// One line of a backtrace: where the CPU is, or a caller at its calling instruction.
struct Call {
  Address address;
  /// Printable, with no offset. With no symbol it is the routine's address; empty if unknown.
  std::string routine;
  std::optional<SourceLine> source;
  /// The proc whose turn this is part of, if any.
  Turn turn;
  /// As in "Status (#4): CALL Status_Draw". Printable.
  std::string turn_text;
  bool guessed = false;
  /// An interrupt happened at this address.
  bool interrupted = false;
  /// It is the BIOS, or a stub that only passes a call on.
  bool passive = false;
  /// For a caller: where the CPU will come back to, and the stack pointer then.
  Address return_address, stack_pointer;
  /// For a caller that is not guessed: the position just before its call, or before the interrupt's
  /// first instruction.
  Position called_at;
};
/// Innermost first.
using Stack = std::vector<Call>;

/// A stack of one entry, for code whose callers are not known.
Stack stack_of_one(const Program& program, Address address);
/// `stack` without the BIOS and stubs at its top, which are never at fault.
Stack without_passive_top(Stack stack);
/// Its first entry, as in "Status_Draw+0x1C (status.c:12) in the turn of Status (#4)". Printable.
std::string describe_top(const Stack& stack, const Playback& game);

/// Follows the calls of a machine that runs with CpuProbes::every_instruction.
class StackRecorder : public CpuListener {
 public:
  explicit StackRecorder(const Playback& machine) : machine_(machine) {}

  bool before_instruction(Position position, const Registers& registers) override;
  /// Call this before the first instruction, and after any that it did not see.
  void resume();
  void forget() { calls_ = {}; }

  std::span<const CallFrame> frames() const { return calls_.frames(); }
  /// With the CPU at `pc`, in the innermost of the first `depth` frames.
  Stack stack(Address pc, std::size_t depth) const;
  Stack stack() const;

 protected:
  virtual void returned(const CallFrame& /*frame*/, const Registers& /*registers*/) {}
  /// Called when the frames so far turn out to belong to an interrupt that began before the
  /// recording, and the stack is guessed again.
  virtual void guessed_anew() {}
  const Playback& machine() const { return machine_; }

 private:
  const Playback& machine_;
  CallStack calls_;
};

/// Runs the scratch machine to `end`. `recorder` follows it from the last pass of the main loop, so
/// that it knows each call in progress. `probes` are on for the last two frames.
void record_until(Run& run, Position end, StackRecorder& recorder, CpuProbes probes = {});

/// The stack at any position of a run with keyframes. It leaves the scratch machine there.
Stack stack_at(Run& run, Position position);

}  // namespace procscope
