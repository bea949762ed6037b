#include "debug/album.h"

#include <algorithm>

namespace procscope {

void Album::add(const Stop& stop, Memory memory, std::size_t frozen, const Tracker& tracker) {
  moments_.push_back({stop, std::move(memory), tracker, frozen + tracker.size_in_bytes()});
  size_ += moments_.back().size;
  while (size_ > budget_ && moments_.size() > 1) {
    size_ -= moments_.front().size;
    moments_.pop_front();
  }
}

void Album::turn(std::int64_t moments) {
  turn_to_page(static_cast<std::size_t>(
      std::max(static_cast<std::int64_t>(page()) + moments, std::int64_t{0})));
}

void Album::turn_to(Frame frame) {
  const auto found = std::ranges::lower_bound(
      moments_, frame, {}, [](const Moment& moment) { return moment.stop.position.frame; });
  turn_to_page(static_cast<std::size_t>(found - moments_.begin()));
}

void Album::turn_back_frames(Frame count) {
  // Frames in which stepping did not stop have no moment, and are passed over.
  for (; count > 0 && page() > 0; --count) turn_to(moments_[page() - 1].stop.position.frame);
}

bool Album::turn_forward_to(const Wanted& wanted) {
  for (std::size_t later = page() + 1; later < moments_.size(); ++later) {
    if (!wanted(moments_[later].stop, moments_[later].tracker)) continue;
    turn_to_page(later);
    return true;
  }
  return false;
}

bool Album::turn_back_to(const Wanted& wanted) {
  for (std::size_t earlier = page(); earlier-- > 0;) {
    if (!wanted(moments_[earlier].stop, moments_[earlier].tracker)) continue;
    turn_to_page(earlier);
    return true;
  }
  return false;
}

void Album::turn_to_page(std::size_t page) {
  page_ = page + 1 < moments_.size() ? std::optional(page) : std::nullopt;
}

void Album::show(View& view) const {
  const Moment& moment = moments_[page()];
  view.past = true;
  view.frame = moment.stop.position.frame;
  view.memory = moment.memory;
  view.tracker = moment.tracker;
  view.snapshot = decode_snapshot(view.guest());
  view.tracker.annotate(view.snapshot, view.guest());
}

}  // namespace procscope
