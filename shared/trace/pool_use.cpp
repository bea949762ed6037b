#include "trace/pool_use.h"

#include <algorithm>

namespace procscope {

std::size_t PoolUse::first_from(Frame frame) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(samples_, frame, {}, &Sample::frame) -
                                  samples_.begin());
}

void PoolUse::set(Frame frame, std::uint32_t count) {
  if (samples_.empty() || samples_.back().frame != frame) {
    const std::uint32_t before = samples_.empty() ? 0 : samples_.back().last;
    if (samples_.size() % kBlock == 0) block_peaks_.push_back(0);
    samples_.push_back({frame, before, before});
  }
  Sample& sample = samples_.back();
  sample.last = count;
  sample.peak = std::max(sample.peak, count);
  block_peaks_.back() = std::max(block_peaks_.back(), sample.peak);
}

void PoolUse::rewind(Frame frame) {
  samples_.resize(first_from(frame));
  block_peaks_.resize(samples_.size() / kBlock);
  for (std::size_t i = block_peaks_.size() * kBlock; i < samples_.size(); ++i) {
    if (i % kBlock == 0) block_peaks_.push_back(0);
    block_peaks_.back() = std::max(block_peaks_.back(), samples_[i].peak);
  }
}

void PoolUse::forget_before(Frame frame) {
  while (samples_.size() > kBlock && samples_[kBlock].frame < frame) {
    samples_.erase(samples_.begin(), samples_.begin() + kBlock);
    block_peaks_.pop_front();
  }
}

std::uint32_t PoolUse::peak(Frame first, Frame last) const {
  std::size_t i = first_from(first);
  std::uint32_t most = i > 0 ? samples_[i - 1].last : 0;
  while (i < samples_.size() && samples_[i].frame <= last) {
    const bool whole_block =
        i % kBlock == 0 && i + kBlock <= samples_.size() && samples_[i + kBlock - 1].frame <= last;
    most = std::max(most, whole_block ? block_peaks_[i / kBlock] : samples_[i].peak);
    i += whole_block ? kBlock : 1;
  }
  return most;
}

}  // namespace procscope
