#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "trace/pool_use.h"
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
  const Track* track = nullptr;
  /// Both 0 for an AP.
  LifetimeId id = 0, parent = 0;
  /// The proc that was running when a proc ended, or when an AP was created.
  LifetimeId by = 0;
  /// The script, or the AP's definition.
  Address script;
  Address start_caller, end_caller;
  EndReason reason = EndReason::Unknown;
  /// It was alive before anyone watched.
  bool existing = false;

  bool alive() const { return end == kOpen; }
  Frame start_frame() const { return static_cast<Frame>(start); }
  /// Only once it has ended.
  Frame end_frame() const { return static_cast<Frame>(end); }
};

/// A row of the timeline, whose spans never overlap. The procs of one script under one parent's
/// row share a row, and those that are alive together take one each.
struct Track {
  enum class Kind : std::uint8_t { Root, Tree, Proc, ApSlot };
  /// The `key` of the tree that holds procs whose own is unknown.
  static constexpr std::uint32_t kNoTree = ~0U;

  Kind kind = Kind::Root;
  /// The tree's number, the script's address or the AP's slot.
  std::uint32_t key = 0;
  /// What people are shown. Printable.
  std::string label;
  /// A tree's is 0.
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
  /// What lies between two moments, where `grain` is the shortest length worth drawing alone. The
  /// cost follows the number of grains, not of spans.
  std::vector<Bar> bars(Moment from, Moment to, double grain) const;
  /// The span that is under way at `moment`, or else the next.
  const Span* at_or_after(Moment moment) const;
};

/// Keeps what a log says, to be looked at. Past its limit it forgets what ended longest ago.
/// The pointers that it gives are good until it is next changed.
class Timeline : public RecordSink {
 public:
  static constexpr std::size_t kDefaultLimit = 1'200'000;

  struct Break {
    Frame frame = 0;
    /// Printable.
    std::string why;
  };

  Timeline() = default;
  /// Keeps at most `limit` spans that have ended.
  explicit Timeline(std::size_t limit) : limit_(limit) {}

  /// Takes any records at all, as a file may hold anything.
  void write(const Record& record) override;
  void advance(Frame frame) override;
  void close() override { advance(frame_ + 1); }
  /// Forgets all that happened from `frame` on.
  void rewind(Frame frame);

  bool empty() const { return ended_.empty() && alive_.empty(); }
  /// It knows all that happened from the first of these frames to the last.
  Frame first_frame() const { return first_frame_; }
  Frame last_frame() const { return frame_; }
  std::size_t lifetime_count() const { return by_id_.size(); }
  /// Whether it has had to forget anything.
  bool partial() const { return partial_; }

  const Span* find(LifetimeId id) const;
  /// Up to `count` lifetimes that ended in `frame` or before it, the latest first.
  std::vector<const Span*> recently_ended(std::size_t count, Frame frame) const;

  /// The trees, each followed by its procs' tracks with parents before children, that have
  /// anything between two moments.
  std::vector<const Track*> proc_tracks(Moment from, Moment to) const;
  /// Likewise, by slot.
  std::vector<const Track*> ap_tracks(Moment from, Moment to) const;
  const PoolUse& pool_use() const { return pool_use_; }
  /// The most recent gaps, oldest first.
  const std::deque<Break>& gaps() const { return gaps_; }

 private:
  Moment next_moment();
  void spread_frame();
  Track& track_for(Track& parent, Track::Kind kind, std::uint32_t key, const std::string& label);
  Span* open(Track& track);
  void finish(Span& span);
  void forget_oldest();
  void prune(Track* track);

  void apply(const ProcStarted& started);
  void apply(const ProcExecuted& /*executed*/) {}
  void apply(const ProcEnded& ended);
  void apply(const ApStarted& started);
  void apply(const ApEnded& ended);
  void apply(const Gap& gap);

  std::size_t limit_ = kDefaultLimit;
  /// Behind pointers, so that a Timeline can be moved.
  std::unique_ptr<Track> trees_ = std::make_unique<Track>();
  std::unique_ptr<Track> ap_slots_ = std::make_unique<Track>();
  std::size_t track_count_ = 0;
  std::uint64_t last_serial_ = 0;

  std::unordered_map<LifetimeId, Span*> by_id_;
  /// In the order that they started, and that they ended.
  std::vector<Span*> alive_;
  std::deque<Span*> ended_;
  std::uint32_t procs_alive_ = 0;
  PoolUse pool_use_;
  std::deque<Break> gaps_;

  Frame first_frame_ = 0, frame_ = 0;
  /// How many starts and ends `frame_` has had.
  std::uint32_t moments_ = 0;
  bool partial_ = false;
};

}  // namespace procscope
