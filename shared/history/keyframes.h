#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "engines/observation.h"
#include "target/target.h"

namespace procscope {

/// The frames from which a run can be replayed. They are close together for the last minute and
/// further apart before that, to fit a memory budget.
///
/// States are kept as pages, and a page that has not changed is shared with the keyframe before.
/// Comparing pages costs a tenth of compressing them, and restoring needs no chain of deltas.
class Keyframes {
 public:
  static constexpr Frame kUsualSpacing = 15;

  /// `spacing` is the number of frames between recent keyframes, and must divide 480. Going back
  /// replays up to twice that many frames.
  explicit Keyframes(std::uint64_t budget, Frame spacing = kUsualSpacing)
      : budget_(budget), spacing_(spacing) {}
  Keyframes(const Keyframes&) = delete;
  Keyframes& operator=(const Keyframes&) = delete;

  bool wants(Frame frame) const;
  /// Frame 0 comes first, and is always kept.
  void add(Frame frame, const Checkpoint& checkpoint, const Observation& observation);
  /// Forgets those after `frame`.
  void cut(Frame frame);

  /// The last keyframe that is not after `frame`.
  Frame at_or_before(Frame frame) const;
  Checkpoint checkpoint(Frame keyframe) const;
  const Observation& observation(Frame keyframe) const { return frames_.at(keyframe).observation; }

  std::uint64_t size_in_bytes() const { return size_; }

 private:
  using Page = std::shared_ptr<const Bytes>;
  struct Keyframe {
    std::vector<Page> pages;
    std::shared_ptr<const void> observer;
    Observation observation;
    /// The bytes that it uses besides its pages.
    std::size_t overhead = 0;
  };
  using Frames = std::map<Frame, Keyframe>;

  Frames::iterator erase(Frames::iterator keyframe);
  /// Of the keyframes from `from` up to `to`, keeps only the multiples of `old_spacing_`.
  void thin(Frame from, Frame to);

  std::uint64_t budget_;
  std::uint64_t size_ = 0;
  Frame spacing_;
  Frame old_spacing_ = 480;
  Frames frames_;
};

}  // namespace procscope
