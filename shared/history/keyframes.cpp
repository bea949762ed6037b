#include "history/keyframes.h"

#include <algorithm>

namespace procscope {

namespace {

constexpr std::size_t kPageSize = 2048;
/// What the allocator and the reference count add to a page.
constexpr std::size_t kPageOverhead = 80;
/// A little over a minute.
constexpr Frame kRecentFrames = 3660;

}  // namespace

bool Keyframes::wants(Frame frame) const {
  return frame % spacing_ == 0 && (frames_.empty() || frame > frames_.rbegin()->first);
}

void Keyframes::add(Frame frame, const Checkpoint& checkpoint, const Observation& observation) {
  const std::vector<Page> none;
  const std::vector<Page>& last = frames_.empty() ? none : frames_.rbegin()->second.pages;

  Keyframe keyframe{.observer = checkpoint.observer, .observation = observation};
  keyframe.pages.reserve(checkpoint.machine.size() / kPageSize + 1);
  for (std::span<const std::uint8_t> rest = checkpoint.machine; !rest.empty();) {
    const auto bytes = rest.first(std::min(rest.size(), kPageSize));
    rest = rest.subspan(bytes.size());
    const std::size_t index = keyframe.pages.size();
    if (index < last.size() &&
        std::equal(bytes.data(), bytes.data() + bytes.size(), last[index]->data(),
                   last[index]->data() + last[index]->size())) {
      keyframe.pages.push_back(last[index]);
    } else {
      keyframe.pages.push_back(std::make_shared<const Bytes>(bytes.begin(), bytes.end()));
      size_ += bytes.size() + kPageOverhead;
    }
  }
  keyframe.overhead = observation.size_in_bytes() + keyframe.pages.size() * sizeof(Page);
  size_ += keyframe.overhead;
  frames_.emplace(frame, std::move(keyframe));

  const Frame old = frame - std::min(frame, kRecentFrames);
  thin(old - std::min(old, spacing_), old);
  while (size_ > budget_ && frames_.size() > 2) {
    const auto second = std::next(frames_.begin());
    if (second->first < old) {
      old_spacing_ *= 2;
      thin(0, old);
    } else {
      erase(second);
    }
  }
}

void Keyframes::cut(Frame frame) {
  for (auto keyframe = frames_.upper_bound(frame); keyframe != frames_.end();) {
    keyframe = erase(keyframe);
  }
}

Frame Keyframes::at_or_before(Frame frame) const {
  return std::prev(frames_.upper_bound(frame))->first;
}

Checkpoint Keyframes::checkpoint(Frame keyframe) const {
  const Keyframe& stored = frames_.at(keyframe);
  Checkpoint checkpoint{.observer = stored.observer};
  checkpoint.machine.reserve(stored.pages.size() * kPageSize);
  for (const Page& page : stored.pages) {
    checkpoint.machine.insert(checkpoint.machine.end(), page->begin(), page->end());
  }
  return checkpoint;
}

Keyframes::Frames::iterator Keyframes::erase(Frames::iterator keyframe) {
  for (const Page& page : keyframe->second.pages) {
    if (page.use_count() == 1) size_ -= page->size() + kPageOverhead;
  }
  size_ -= keyframe->second.overhead;
  return frames_.erase(keyframe);
}

void Keyframes::thin(Frame from, Frame to) {
  auto keyframe = frames_.lower_bound(from);
  while (keyframe != frames_.end() && keyframe->first < to) {
    keyframe = keyframe->first % old_spacing_ == 0 ? std::next(keyframe) : erase(keyframe);
  }
}

}  // namespace procscope
