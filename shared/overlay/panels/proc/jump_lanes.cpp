#include "overlay/panels/proc/jump_lanes.h"

#include <algorithm>

namespace procscope::ui {

std::size_t assign_lanes(std::span<Jump> jumps) {
  const auto top = [](const Jump& jump) { return std::min(jump.from, jump.to); };
  const auto bottom = [](const Jump& jump) { return std::max(jump.from, jump.to); };
  std::ranges::stable_sort(jumps, {}, [&](const Jump& jump) { return bottom(jump) - top(jump); });

  std::size_t lanes = 0;
  for (std::size_t i = 0; i < jumps.size(); ++i) {
    Jump& jump = jumps[i];
    jump.lane = 0;
    for (const Jump& shorter : jumps.first(i)) {
      if (top(shorter) <= bottom(jump) && top(jump) <= bottom(shorter)) {
        jump.lane = std::max(jump.lane, shorter.lane + 1);
      }
    }
    lanes = std::max(lanes, jump.lane + 1);
  }
  return lanes;
}

}  // namespace procscope::ui
