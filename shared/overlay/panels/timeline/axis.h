#pragma once

#include "trace/track.h"

namespace procscope::ui {

/// Which moments the timeline shows, and where on the screen.
class Axis {
 public:
  /// Call this each frame, with the pixels that the axis covers and the range of moments that
  /// exist.
  void place(float left, float width, Moment first, Moment last);

  Moment from() const { return from_; }
  Moment to() const { return from_ + length_; }
  double frames_per_pixel() const { return length_ / width_; }
  float left() const { return left_; }
  float right() const { return left_ + width_; }

  /// A whole pixel, and never far outside the axis, however far the moment is.
  float x_of(Moment moment) const;
  Moment moment_at(float x) const { return from_ + (x - left_) * frames_per_pixel(); }
  /// The frames between the ruler's numbers: 1, 2 or 5 times a power of ten.
  Frame tick_step(float least_pixels) const;

  /// Shows `factor` times as much, with `anchor` staying where it is.
  void zoom(double factor, Moment anchor);
  void pan(float pixels);
  /// Fills the axis with this range and a margin.
  void show(Moment from, Moment to);
  /// Pans as little as possible to keep `moment` visible, as when following the playhead.
  void keep_in_sight(Moment moment);

 private:
  double allowed(double length) const;
  void keep_near_data();

  Moment from_ = 0;
  double length_ = 300;
  float left_ = 0, width_ = 1;
  Moment first_ = 0, last_ = 0;
};

}  // namespace procscope::ui
