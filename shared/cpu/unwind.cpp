#include "cpu/unwind.h"

#include "cpu/branches.h"
#include "target/gba.h"

namespace procscope {

namespace {

/// A routine pushes LR first, or after the four registers of its arguments.
constexpr std::uint32_t kLinkDepth = 20;

/// Whether `call` could have led to the code at `inner`.
bool could_lead_to(const Program& program, const CallSite& call, Address inner) {
  if (!call.target || gba::kBios.contains(inner) || is_stub(program, call.target)) return true;
  const Symbol* routine = program.symbols.containing(inner);
  if (routine != nullptr && routine->size != 0) return routine->address == call.target;
  constexpr std::uint32_t kLongRoutine = 0x1000;
  return inner - call.target < kLongRoutine;
}

}  // namespace

bool is_still_under_way(const Memory& memory, const CallFrame& frame, const Registers& now) {
  const Address top = frame.registers.game_sp;
  if (top < now.game_sp) return false;
  const auto is_link = [&](std::uint32_t word) {
    return Address(word & ~1U) == frame.return_address;
  };
  for (Address at = top - 4; at >= now.game_sp && top - at <= kLinkDepth; at = at - 4) {
    if (is_link(memory.pointer(at).value())) return true;
  }
  return is_link(now.game_lr);
}

std::vector<CallFrame> guess_frames(const Program& program, const Registers& now,
                                    const CallFrame* outer) {
  std::vector<CallFrame> frames;
  Address inner = now.pc();
  const auto consider = [&](std::uint32_t link, Address stack_pointer) {
    const Address back(link & ~1U);
    const auto call = call_before(program.memory, link);
    if (!call || !could_lead_to(program, *call, inner)) return;
    if (outer != nullptr && outer->return_address == back) return;
    // A routine that has pushed LR may still have it in the register.
    if (!frames.empty() && frames.back().return_address == back) {
      if (frames.size() == 1) frames.back().registers.game_sp = stack_pointer;
      return;
    }
    const bool direct = call->target && !is_stub(program, call->target);
    frames.push_back({.caller = call->at,
                      .return_address = back,
                      .entry = direct ? call->target : Address(),
                      .registers = {.game_sp = stack_pointer},
                      .guessed = true});
    inner = call->at;
  };

  // After a call that has returned, LR points into the routine itself.
  const Address link(now.game_lr & ~1U);
  const Symbol* routine = program.symbols.containing(inner);
  const auto last_call = call_before(program.memory, now.game_lr);
  const bool own = routine != nullptr ? routine == program.symbols.containing(link)
                                      : last_call && !last_call->target && inner - link < 0x100;
  if (!own) consider(now.game_lr, now.game_sp);

  const Address end = outer != nullptr ? outer->registers.game_sp : gba::kStackTop;
  if (!gba::kIwram.contains(now.game_sp)) return frames;
  for (Address at(now.game_sp.value() & ~3U); at < end; at = at + 4) {
    consider(program.memory.pointer(at).value(), at + 4);
  }
  return frames;
}

}  // namespace procscope
