// The few ARM and Thumb encodings that are needed to follow calls.
#pragma once

#include "cpu/program.h"

namespace procscope {

/// Whether the instruction at `at`, which is known to have branched, took its target from a
/// register or from memory. An unreadable instruction counts as indirect.
bool is_indirect_branch(const Memory& memory, Address at, bool thumb);

/// The CPU runs a Thumb BL as two instructions. This is the first of them if `at` is the second,
/// and else `at` itself.
Address start_of_instruction(const Memory& memory, Address at, bool thumb);

struct CallSite {
  Address at;
  /// Null for a call through a register.
  Address target;
};
/// The call that would return to `link`, a value of LR with its Thumb bit; none if there is none.
std::optional<CallSite> call_before(const Memory& memory, std::uint32_t link);

/// Whether the code at `entry` only passes a call on: a `_call_via` routine, a bare `bx`, a
/// linker's veneer, or the wrapper of a BIOS function. Such code is never to blame.
bool is_stub(const Program& program, Address entry);

}  // namespace procscope
