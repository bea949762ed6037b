#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "explain/stack.h"

namespace procscope {

/// One change of memory, or one store that left it as it was.
struct Write {
  enum class Source : std::uint8_t {
    Store,
    /// By the user's `set`.
    Set,
    /// It came with a savestate, or a reset cleared it. Only `store.position` is known.
    Outside,
  };
  Source source = Source::Store;
  Store store;
  /// The proc that was running.
  LifetimeId by = 0;
};

/// Calls `visit` for each write to `ranges` before `end`, the latest first, until it returns false
/// or frame `oldest` is reached. It replays those frames, at nearly the emulator's full speed.
void visit_writes(Run& run, const std::vector<AddressRange>& ranges, Position end, Frame oldest,
                  const std::function<bool(const Write&)>& visit);

struct Blame {
  Write write;
  /// The stack of the instruction that made the store or started the copy. Empty if there is none.
  Stack stack;
  /// As in "Debuff_Apply+0x8 (debuff.c:4) in the turn of Debuff (#4) wrote it in frame 121".
  std::string sentence;
};

Blame blame_for(Run& run, const Write& write);
/// The last write to `range` before `end`, in the whole run. If the store covers more than `range`,
/// its values are cut down to that.
std::optional<Blame> blame(Run& run, AddressRange range, Position end);

}  // namespace procscope
