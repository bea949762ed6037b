#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "trace/pool_use.h"
#include "trace/track.h"

namespace procscope {

/// Stores the records of a log for display. Past its limit it forgets the spans that ended first.
///
/// If a log goes back in time after a gap, the new records are placed after the old ones. From
/// there on the timeline's frame numbers are higher than the game's: see game_frame(). The pointers
/// that it returns are valid until it is next changed.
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

  /// Accepts any sequence of records, even an invalid one, because a file may hold anything.
  void write(const Record& record) override;
  void advance(Frame frame) override;
  void close() override { advance(game_frame(frame_) + 1); }
  /// Forgets all that happened from `frame` on.
  void rewind(Frame frame);

  bool empty() const { return ended_.empty() && alive_.empty(); }
  /// The timeline is complete from first_frame() to last_frame().
  Frame first_frame() const { return first_frame_; }
  Frame last_frame() const { return frame_; }
  /// Converts a frame number of the timeline to the game's frame number.
  Frame game_frame(Frame frame) const;
  std::size_t lifetime_count() const { return by_id_.size(); }
  /// Whether it has had to forget anything.
  bool partial() const { return partial_; }

  const Span* find(LifetimeId id) const;
  /// Up to `count` lifetimes that ended in `frame` or before it, the latest first.
  std::vector<const Span*> recently_ended(std::size_t count, Frame frame) const;

  /// The tracks that have anything between two moments. Each tree is followed by the tracks of its
  /// procs, with parents before children.
  std::vector<const Track*> proc_tracks(Moment from, Moment to) const;
  /// The same for APs, in slot order.
  std::vector<const Track*> ap_tracks(Moment from, Moment to) const;
  const PoolUse& pool_use() const { return pool_use_; }
  /// The most recent gaps, oldest first.
  const std::deque<Break>& gaps() const { return gaps_; }

 private:
  /// From the timeline's frame `start` on, the timeline is `lead` frames ahead of the game.
  struct Future {
    Frame start = 0, lead = 0;
  };

  Moment next_moment();
  void spread_frame();
  Track& track_for(Track& parent, Track::Kind kind, std::uint32_t key, const std::string& label);
  bool has_room();
  Span& open(Track& track);
  void finish(Span& span);
  void forget_oldest();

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
  /// `alive_` is sorted by start, and `ended_` by end.
  std::vector<Span*> alive_;
  std::deque<Span*> ended_;
  std::uint32_t procs_alive_ = 0;
  PoolUse pool_use_;
  std::deque<Break> gaps_;
  std::vector<Future> futures_;
  /// The game's frame at the last gap. A record with an earlier frame begins a new Future.
  std::optional<Frame> gap_frame_;

  Frame first_frame_ = 0, frame_ = 0;
  /// How many starts and ends `frame_` has had.
  std::uint32_t moments_ = 0;
  bool partial_ = false;
};

}  // namespace procscope
