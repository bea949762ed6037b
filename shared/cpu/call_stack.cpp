#include "cpu/call_stack.h"

#include <algorithm>

#include "cpu/branches.h"
#include "cpu/unwind.h"
#include "target/gba.h"

namespace procscope {

namespace {

/// More frames than fit in IWRAM. Only code that has crashed gets this deep.
constexpr std::size_t kMostFrames = 8192;
/// The largest distance from a stub's start to its jump, and from a call that sets LR by hand to
/// its return address.
constexpr std::uint32_t kNear = 24;

Address link_of(const Registers& registers) { return Address(registers.r[Registers::kLr] & ~1U); }
Address next_after(const Registers& at) { return at.pc() + (at.thumb() ? 2 : 4); }

/// The registers of the code that has just been interrupted.
Registers interrupted_by(const Registers& handler) {
  Registers code = handler;
  code.r[Registers::kPc] = handler.r[Registers::kLr] - 4;
  code.r[Registers::kSp] = handler.game_sp.value();
  code.r[Registers::kLr] = handler.game_lr;
  code.cpsr = handler.spsr;
  return code;
}

}  // namespace

std::optional<CallFrame> CallStack::step(const Memory& memory, Position position,
                                         const Registers& now, std::uint32_t tag) {
  std::optional<CallFrame> returned;
  const bool interrupt = now.pc() == gba::kInterruptVector && now.mode() == Registers::kIrqMode;
  if (interrupt) {
    const Registers code = interrupted_by(now);
    if (last_ && code.pc() != next_after(*last_)) returned = branch(memory, code);
    push({.caller = start_of_instruction(memory, code.pc(), code.thumb()),
          .return_address = code.pc(),
          .entry = now.pc(),
          .registers = now,
          .called_at = position,
          // The frame gets the tag of the interrupted code, which is one less than the handler's.
          .tag = tag - std::min(tag, 1U),
          .interrupt = true});
  } else if (last_ && now.pc() != next_after(*last_)) {
    returned = branch(memory, now);
  } else if (last_ && link_of(now) != link_of(*last_)) {
    link_set_by_ = last_->pc();
  }
  earlier_position_ = last_ && now.pc() == next_after(*last_) ? last_position_ : position;
  last_ = now;
  last_position_ = position;
  last_tag_ = tag;
  return returned;
}

std::optional<CallFrame> CallStack::branch(const Memory& memory, const Registers& to) {
  const Registers& from = *last_;
  const bool indirect = is_indirect_branch(memory, from.pc(), from.thumb());
  if (auto returned = indirect ? take_return(to) : std::nullopt) return returned;

  // Drop the calls whose part of the stack has been popped: they ended without a normal return.
  while (!frames_.empty() && frames_.back().registers.game_sp < to.game_sp) frames_.pop_back();
  CallFrame* top = frames_.empty() ? nullptr : &frames_.back();
  const bool nothing_pushed = top != nullptr && !top->interrupt && !top->guessed &&
                              top->registers.sp() == from.sp() && !gba::kBios.contains(from.pc());

  if (is_call(to, indirect)) {
    // A routine pushes LR before it calls another. If the top routine has pushed nothing, it was
    // not really called: the BL that led to it was agbcc's far jump.
    if (nothing_pushed && to.mode() == from.mode() && top->registers.mode() == from.mode()) {
      frames_.pop_back();
    }
    // The CPU runs Thumb's BL as two instructions, and the call begins at the first.
    const Address caller = start_of_instruction(memory, from.pc(), from.thumb());
    push({.caller = caller,
          .return_address = link_of(to),
          .entry = to.pc(),
          .registers = to,
          .called_at = caller == from.pc() ? last_position_ : earlier_position_,
          .tag = last_tag_,
          .indirect = indirect});
  } else if (nothing_pushed && from.pc() - top->entry <= (indirect ? kNear : 0)) {
    top->indirect |= indirect;
    top->entry = to.pc();
    top->registers.cpsr = to.cpsr;
  }
  link_set_by_ = {};
  return std::nullopt;
}

std::optional<CallFrame> CallStack::take_return(const Registers& to) {
  // A tail call returns for its caller too, so take the outermost matching frame whose part of the
  // stack has been popped. The innermost frame may match even if it left the stack unbalanced.
  std::optional<std::size_t> found;
  for (std::size_t i = frames_.size(); i-- > 0;) {
    const bool left = frames_[i].registers.game_sp <= to.game_sp;
    if (!left && i + 1 != frames_.size()) break;
    if (frames_[i].return_address == to.pc()) found = i;
    if (frames_[i].interrupt) break;
  }
  if (!found) return std::nullopt;
  const CallFrame returned = frames_[*found];
  frames_.resize(*found);
  link_set_by_ = {};
  return returned;
}

bool CallStack::is_call(const Registers& to, bool indirect) const {
  const Address link = link_of(to);
  if (link == next_after(*last_)) return true;
  // Assembly may put data between a call and the place that it sets LR to.
  return indirect && link != to.pc() && last_->pc() - link_set_by_ <= kNear &&
         link - last_->pc() <= kNear;
}

void CallStack::push(CallFrame frame) {
  if (frames_.size() < kMostFrames) frames_.push_back(frame);
}

bool CallStack::leaves_unseen_interrupt(const Registers& now) const {
  return last_ && last_->mode() == Registers::kIrqMode && now.mode() != Registers::kIrqMode &&
         gba::kBios.contains(last_->pc()) && std::ranges::none_of(frames_, &CallFrame::interrupt);
}

void CallStack::resume(const Program& program, const Registers& now) {
  last_.reset();
  std::size_t kept = 0;
  for (std::size_t i = 0; i < frames_.size(); ++i) {
    if (frames_[i].interrupt || gba::kBios.contains(frames_[i].caller)) continue;
    if (!is_still_under_way(program.memory, frames_[i], now)) break;
    kept = i + 1;
  }
  frames_.resize(kept);
  const std::vector<CallFrame> inner =
      guess_frames(program, now, frames_.empty() ? nullptr : &frames_.back());
  frames_.insert(frames_.end(), inner.rbegin(), inner.rend());
}

}  // namespace procscope
