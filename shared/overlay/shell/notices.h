#pragma once

#include <deque>

#include "overlay/panel_context.h"

namespace procscope::ui {

/// Messages in a corner of the window. Information goes away by itself; an error stays until it is
/// clicked.
class Notices {
 public:
  void add(Notice notice, double now);
  /// Removes old notices, and returns whether there were any.
  bool expire(double now);
  void clear() { shown_.clear(); }
  void draw(std::string_view dismiss_key);

 private:
  struct Shown {
    Notice notice;
    double since = 0;
  };
  std::deque<Shown> shown_;
};

}  // namespace procscope::ui
