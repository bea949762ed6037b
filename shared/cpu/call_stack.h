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
  /// As the routine was entered. Of a guess, only `game_sp` is known, and roughly.
  Registers registers;
  Position called_at;
  /// What the owner gave with the calling instruction.
  std::uint32_t tag = 0;
  bool interrupt = false;
  /// The call went through a register, there or in a stub.
  bool indirect = false;
  /// It was not seen to be made, but its return address lies on the stack.
  bool guessed = false;
};

/// The calls under way, known by watching each instruction. It needs no DWARF and no symbols, so it
/// is as right about hand-written assembly as about C.
///
/// A branch is a call if it leaves LR just past itself, and a return if it comes back there.
class CallStack {
 public:
  /// Call this before each instruction. Returns the frame that the last one returned from.
  std::optional<CallFrame> step(const Memory& memory, Position position, const Registers& now,
                                std::uint32_t tag);
  /// Call this when instructions have gone by unseen, as at first. It keeps the frames that the
  /// stack in memory bears out, and guesses those inside them.
  void resume(const Program& program, const Registers& now);
  /// Whether `now`, the next to step(), follows the end of an interrupt that was not seen to begin.
  /// What was guessed inside it says little of the code that it cut into, so resume() again.
  bool leaves_unseen_interrupt(const Registers& now) const;

  /// Outermost first.
  std::span<const CallFrame> frames() const { return frames_; }

 private:
  std::optional<CallFrame> branch(const Memory& memory, const Registers& to);
  std::optional<CallFrame> take_return(const Registers& to);
  bool is_call(const Registers& to, bool indirect) const;
  void push(CallFrame frame);

  std::vector<CallFrame> frames_;
  /// Before the last instruction.
  std::optional<Registers> last_;
  Position last_position_;
  std::uint32_t last_tag_ = 0;
  /// The instruction that set LR without branching, since the last branch.
  Address link_set_by_;
};

}  // namespace procscope
