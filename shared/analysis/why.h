#pragma once

#include <optional>
#include <string>
#include <vector>

#include "decode/snapshot.h"
#include "trace/tracker.h"

namespace procscope {

/// What `why` reasons from. One snapshot is enough; a Tracker adds since when, and who locked.
struct WaitContext {
  const Guest& guest;
  const Snapshot& snapshot;
  const Tracker* tracker = nullptr;
  Frame now = 0;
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

Wait why(const WaitContext& context, const Proc& proc);

/// A few words for a column of the tree, as in "blocked by Fade" or "9 frames left"; empty if
/// the proc waits for nothing. Cheap enough for every row of every frame.
std::string why_briefly(const WaitContext& context, const Proc& proc);

/// A proc at the root of others' chains.
struct Bottleneck {
  Address proc;
  std::vector<Address> waiters;
  std::string sentence;
};

/// Those that most procs wait on come first.
std::vector<Bottleneck> bottlenecks(const WaitContext& context);

}  // namespace procscope
