#include "dolphin-scripts/live/stall_watch.h"

#include <functional>
#include <utility>

#include "guest/text.h"

namespace procscope {

void StallWatch::waited(std::chrono::duration<double> time) {
  // Hashing all of RAM takes a few milliseconds.
  constexpr double kSecondsBetweenLooks = 0.5;
  seconds_since_look_ += time.count();
  if (seconds_since_look_ < kSecondsBetweenLooks) return;

  const double seconds = std::exchange(seconds_since_look_, 0);
  const std::size_t hash = std::hash<std::string_view>()(as_text(ram_));
  const auto before = std::exchange(last_hash_, hash);
  if (!before) return;
  if (*before == hash) {
    stall_.seconds_still += seconds;
  } else {
    stall_.seconds_running += seconds;
    stall_.seconds_still = 0;
  }
}

}  // namespace procscope
