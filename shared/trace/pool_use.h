#pragma once

#include <cstdint>
#include <deque>

#include "decode/guest.h"

namespace procscope {

/// How many procs were alive, frame by frame.
class PoolUse {
 public:
  /// `count` procs are alive now. `frame` must never decrease, except after rewind().
  void set(Frame frame, std::uint32_t count);
  /// rewind() forgets the frames from `frame` on. forget_before() forgets most of those before it.
  void rewind(Frame frame);
  void forget_before(Frame frame);

  /// The most that were alive at once in the frames from `first` to `last`, both included.
  std::uint32_t peak(Frame first, Frame last) const;

 private:
  static constexpr std::size_t kBlock = 64;

  /// A frame in which the count changed.
  struct Sample {
    Frame frame;
    std::uint32_t peak, last;
  };
  std::size_t first_from(Frame frame) const;

  std::deque<Sample> samples_;
  /// The peak of each kBlock samples, so that a long range is quick.
  std::deque<std::uint32_t> block_peaks_;
};

}  // namespace procscope
