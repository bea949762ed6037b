#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <string>
#include <vector>

#include "trace/record.h"

namespace procscope {

/// A place on the timeline, in frames. The starts and ends of one frame are spread evenly over it
/// in their order, so that a life within one frame has a width.
using Moment = double;

struct Track;

/// One life of a proc, or one use of an AP slot.
struct Span {
  static constexpr Moment kOpen = std::numeric_limits<Moment>::infinity();

  Moment start = 0, end = kOpen;
  Track* track = nullptr;
  /// Both 0 for an AP.
  LifetimeId id = 0, parent = 0;
  /// The proc that was running when a proc ended, or when an AP was created.
  LifetimeId by = 0;
  /// The script, or the AP's definition.
  Address script;
  Address start_caller, end_caller;
  EndReason reason = EndReason::Unknown;
  /// It was already alive when tracing began.
  bool existing = false;
  /// The scripts' own instructions that started and ended it; null where native code did.
  Address start_instruction, end_instruction;
  /// The proc that was running when a proc started.
  LifetimeId started_by = 0;

  bool alive() const { return end == kOpen; }
  Frame start_frame() const { return static_cast<Frame>(start); }
  /// Only once it has ended.
  Frame end_frame() const { return static_cast<Frame>(end); }
};

/// A row of the timeline, whose spans never overlap. Procs with the same script and the same parent
/// row share a row, unless they are alive at the same time.
struct Track {
  enum class Kind : std::uint8_t { Root, Tree, Proc, ApSlot };
  /// The `key` of the track that holds the procs whose tree is unknown.
  static constexpr std::uint32_t kNoTree = ~0U;

  Kind kind = Kind::Root;
  /// The tree's number, the script's address or the AP's slot.
  std::uint32_t key = 0;
  /// What people are shown. Printable.
  std::string label;
  /// 0 for a tree.
  std::uint32_t depth = 0;
  /// Never used again, and higher for a later track.
  std::uint64_t serial = 0;

  Track* parent = nullptr;
  /// By `key`.
  std::vector<std::unique_ptr<Track>> children;
  /// In order. A tree has none.
  std::deque<Span> spans;

  /// What to draw: one span, or a run of them that are too short to tell apart.
  struct Bar {
    const Span* first = nullptr;
    const Span* last = nullptr;
    std::size_t count = 0;
  };
  /// The bars between two moments. `grain` is the shortest length that is drawn as a bar of its
  /// own. The cost depends on the number of grains, not on the number of spans.
  std::vector<Bar> bars(Moment from, Moment to, double grain) const;
  /// The span that is under way at `moment`, or else the next.
  const Span* at_or_after(Moment moment) const;
};

}  // namespace procscope
