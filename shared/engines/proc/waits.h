#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engines/proc/holds.h"
#include "trace/tracker.h"

namespace procscope {

/// What a proc waits for according to another engine, which knows more than the proc's script
/// shows.
struct EngineWait {
  std::vector<const Proc*> on;
  /// `clause` follows the proc's name, and ends with the first of `on`. `briefly` is the text for
  /// why_briefly().
  std::string clause, briefly;
};

/// The inputs of `why`. One snapshot is enough. A Tracker adds when each wait began, and who
/// locked.
struct WaitContext {
  const Guest& guest;
  const Snapshot& snapshot;
  const Tracker* tracker = nullptr;
  Frame now = 0;
  /// Asked first about each proc, if it is set.
  std::function<std::optional<EngineWait>(const WaitContext&, const Proc&)> engine_wait;
};

/// Why a proc is not going on, followed to its root. All text is printable.
struct Wait {
  /// The proc asked about, the one that it waits on, and so on.
  std::vector<Address> chain;
  /// The last of the chain waits on an earlier one.
  bool circular = false;
  /// As in "Battle is blocked by its child Fade (#41), which has repeated Fade_Loop for ...".
  std::string sentence;
};

/// As chain_from(), through the other engines too.
Chain wait_chain(const WaitContext& context, const Proc& proc);

Wait why(const WaitContext& context, const Proc& proc);

/// A few words for a column of the tree, as in "blocked by Fade" or "9 frames left"; empty if
/// the proc waits for nothing. Cheap enough for every row of every frame.
std::string why_briefly(const WaitContext& context, const Proc& proc);

/// The sentence about a chain, without its subject, as in "is blocked by ...".
std::string chain_text(const WaitContext& context, const Chain& chain);

}  // namespace procscope
