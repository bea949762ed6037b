#include "overlay/panels/timeline/axis.h"

#include <algorithm>
#include <cmath>

namespace procscope::ui {
namespace {

/// Limits on the axis's length, in frames. kShortest still separates a few hundred starts in one
/// frame. kLongestWhenYoung is the limit while the run itself is shorter than that.
constexpr double kShortest = 0.05, kLongestWhenYoung = 600;
/// A fraction of the axis's length.
constexpr double kMargin = 0.04;

}  // namespace

void Axis::place(float left, float width, Moment first, Moment last) {
  left_ = left;
  width_ = std::max(width, 1.0F);
  first_ = first;
  last_ = std::max(first, last);
  keep_near_data();
}

float Axis::x_of(Moment moment) const {
  const double offset = std::clamp((moment - from_) / frames_per_pixel(), -64.0, width_ + 64.0);
  return std::floor(left_ + static_cast<float>(offset));
}

Frame Axis::tick_step(float least_pixels) const {
  const double least = least_pixels * frames_per_pixel();
  for (Frame power = 1;; power *= 10) {
    for (const Frame step : {power, 2 * power, 5 * power}) {
      if (static_cast<double>(step) >= least) return step;
    }
  }
}

void Axis::zoom(double factor, Moment anchor) {
  const double length = allowed(length_ * factor);
  from_ = anchor - (anchor - from_) * length / length_;
  length_ = length;
  keep_near_data();
}

void Axis::pan(float pixels) {
  from_ -= pixels * frames_per_pixel();
  keep_near_data();
}

void Axis::show(Moment from, Moment to) {
  length_ = allowed((to - from) * (1 + 2 * kMargin));
  from_ = (from + to - length_) / 2;
  keep_near_data();
}

void Axis::keep_in_sight(Moment moment) {
  if (moment < from_) from_ = moment - length_ / 2;
  from_ = std::max(from_, moment - length_ * (1 - kMargin));
  keep_near_data();
}

double Axis::allowed(double length) const {
  return std::clamp(length, kShortest,
                    std::max(kLongestWhenYoung, (last_ - first_) * (1 + 2 * kMargin)));
}

void Axis::keep_near_data() {
  from_ = std::max(std::min(from_, last_ - length_ / 2), first_ - length_ * kMargin);
}

}  // namespace procscope::ui
