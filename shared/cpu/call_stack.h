#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cpu/program.h"
#include "target/cpu.h"

namespace procscope {

/// A call or an interrupt that has not returned yet.
struct CallFrame {
  /// The calling instruction, or the one that the interrupt came before.
  Address caller;
  Address return_address;
  /// Where the routine began, past any stubs. Null if that was not seen.
  Address entry;
  /// The registers when the routine was entered. A guessed frame has only an approximate `game_sp`.
  Registers registers;
  Position called_at;
  /// The `tag` that step() was given for the calling instruction.
  std::uint32_t tag = 0;
  bool interrupt = false;
  /// The call went through a register, either at the call itself or in a stub.
  bool indirect = false;
  /// The call was not observed, but its return address is on the stack.
  bool guessed = false;
};

/// The active calls, found by watching each instruction. It needs no DWARF and no symbols, so it
/// works as well for hand-written assembly as for C.
///
/// A branch is a call if LR points just past it, and a return if it jumps to a frame's return
/// address.
class CallStack {
 public:
  /// Call this before each instruction. If the previous instruction returned from a frame, gives
  /// that frame.
  std::optional<CallFrame> step(const Memory& memory, Position position, const Registers& now,
                                std::uint32_t tag);
  /// Call this at the start, and after instructions have run without step(). It keeps the frames
  /// that the stack in memory confirms, and guesses the calls inside them.
  void resume(const Program& program, const Registers& now);
  /// Whether `now`, the registers for the next step(), follow the end of an interrupt whose start
  /// was not observed. Frames guessed inside the interrupt say little about the interrupted code,
  /// so call resume() again.
  bool leaves_unseen_interrupt(const Registers& now) const;

  /// Outermost first.
  std::span<const CallFrame> frames() const { return frames_; }

 private:
  std::optional<CallFrame> branch(const Memory& memory, const Registers& to);
  std::optional<CallFrame> take_return(const Registers& to);
  bool is_call(const Registers& to, bool indirect) const;
  void push(CallFrame frame);

  std::vector<CallFrame> frames_;
  /// The registers before the previous instruction.
  std::optional<Registers> last_;
  Position last_position_;
  /// That of the instruction before it, unless a branch came between.
  Position earlier_position_;
  std::uint32_t last_tag_ = 0;
  /// The instruction that set LR without branching, since the last branch.
  Address link_set_by_;
};

}  // namespace procscope
