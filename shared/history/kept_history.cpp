#include "history/kept_history.h"

#include <algorithm>
#include <deque>

namespace procscope {

namespace {

class KeptHistory final : public History {
 public:
  explicit KeptHistory(const Run& run) : run_(run) {
    for (const AddressRange& range : run.profile()->engine_ranges()) copied_bytes_ += range.size;
  }

  void remember(const Stop& stop) override {
    const bool repeated = !moments_.empty() && !stop.proc && !moments_.back().stop.proc &&
                          moments_.back().stop.position == stop.position;
    if (!repeated) {
      moments_.push_back({stop, run_.target().capture(), run_.seen().tracker});
      size_ += size_of(moments_.back());
    }
    for (; size_ > run_.options().history && moments_.size() > 1; moments_.pop_front()) {
      size_ -= size_of(moments_.front());
    }
    shown_ = moments_.size() - 1;
  }

  Frame oldest_frame() const override { return frame_of(moments_.front()); }
  const KeptMoment* kept() const override {
    return shown_ + 1 < moments_.size() ? &moments_[shown_] : nullptr;
  }

  Stop go_to_frame(Frame frame) override {
    const auto first = std::ranges::lower_bound(moments_, frame, {}, frame_of);
    return show(static_cast<std::size_t>(first - moments_.begin()));
  }
  Stop go_to_present() override { return show(moments_.size()); }

  Stop back_frames(Frame count) override {
    // A frame in which stepping did not stop has no moment, and is passed over.
    for (; count > 0 && shown_ > 0; --count) go_to_frame(frame_of(moments_[shown_ - 1]));
    return show(shown_);
  }

  Stop back_to(const Goal& goal, std::uint64_t count) override {
    while (count > 0 && shown_ > 0) count -= is_wanted(goal, --shown_) ? 1U : 0U;
    return show(shown_);
  }

  Stop go_between(const Goal& goal, Position first, Position /*last*/) override {
    const Stop stop = go_to_frame(first.frame);
    return is_wanted(goal, shown_) ? stop : ahead_to(goal, 1).value_or(stop);
  }

  std::optional<Stop> ahead_to(const Goal& goal, std::uint64_t count) override {
    for (std::size_t later = shown_ + 1; later < moments_.size(); ++later) {
      if (is_wanted(goal, later) && --count == 0) return show(later);
    }
    return std::nullopt;
  }

 private:
  static Frame frame_of(const KeptMoment& moment) { return moment.stop.position.frame; }
  std::size_t size_of(const KeptMoment& moment) const {
    return copied_bytes_ + moment.tracker.size_in_bytes();
  }
  bool is_wanted(const Goal& goal, std::size_t index) const {
    return !goal.at_moment || goal.at_moment(moments_[index]);
  }
  Stop show(std::size_t index) {
    shown_ = std::min(index, moments_.size() - 1);
    return moments_[shown_].stop;
  }

  const Run& run_;
  /// How much of a captured Memory is a copy.
  std::size_t copied_bytes_ = 0;
  std::deque<KeptMoment> moments_;
  std::uint64_t size_ = 0;
  std::size_t shown_ = 0;
};

}  // namespace

std::unique_ptr<History> kept_history(const Run& run) { return std::make_unique<KeptHistory>(run); }

}  // namespace procscope
