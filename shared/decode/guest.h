#pragma once

#include <cstdint>

#include "decode/profile.h"
#include "guest/memory.h"
#include "guest/symbols.h"

namespace procscope {

/// Counts video frames, from 0.
using Frame = std::uint64_t;

/// Identifies one lifetime of a proc; a slot cannot, because slots are reused. Counts from 1; 0 is
/// none or unknown.
using LifetimeId = std::uint64_t;

/// All that the decoder reads. It owns nothing: pass it down, and do not keep it.
struct Guest {
  const Memory& memory;
  const Profile& profile;
  const SymbolTable& symbols;
};

}  // namespace procscope
