#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>

#include "debug/view.h"

namespace procscope {

/// The past of a game that cannot be rewound, to look at: its engine's memory at each frame and
/// each stop, for as long as the budget holds.
class Album {
 public:
  explicit Album(std::uint64_t budget) : budget_(budget) {}

  /// `memory` is from Target::capture(), of which `frozen` bytes are a copy.
  void add(const Stop& stop, Memory memory, std::size_t frozen, const Tracker& tracker);

  /// Whether a moment before the newest is being looked at.
  bool open() const { return page_.has_value(); }
  /// Each of these stops at the oldest moment, and closes the album at the newest.
  void turn(std::int64_t moments);
  void turn_to(Frame frame);
  /// To the first moment of an earlier frame. From inside a frame, that frame is the first.
  void turn_back_frames(Frame count);
  /// To the nearest later, or earlier, moment that is `wanted`. Returns false, and stays, if there
  /// is none.
  using Wanted = std::function<bool(const Stop&, const Tracker&)>;
  bool turn_forward_to(const Wanted& wanted);
  bool turn_back_to(const Wanted& wanted);
  void close() { page_.reset(); }

  /// Of the moment that is being looked at, or else the newest.
  const Stop& stop() const { return moments_[page()].stop; }
  bool empty() const { return moments_.empty(); }
  Frame oldest_frame() const { return empty() ? 0 : moments_.front().stop.position.frame; }

  /// Puts the moment that is being looked at in place of the live game's.
  void show(View& view) const;

 private:
  struct Moment {
    Stop stop;
    Memory memory;
    Tracker tracker;
    std::size_t size = 0;
  };
  std::size_t page() const { return page_.value_or(moments_.size() - 1); }
  void turn_to_page(std::size_t page);

  std::uint64_t budget_;
  std::uint64_t size_ = 0;
  std::deque<Moment> moments_;
  std::optional<std::size_t> page_;
};

}  // namespace procscope
