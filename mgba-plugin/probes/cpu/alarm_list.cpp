#include "mgba-plugin/probes/cpu/alarm_list.h"

#include <algorithm>

namespace procscope::mgba {

void AlarmList::add(Alarm alarm) {
  constexpr std::size_t kMostInAFrame = 8;
  constexpr std::size_t kMostOfAKind = 4096;
  const auto kind = static_cast<std::size_t>(alarm.kind);
  Count& count = counts_[kind];
  if (count.frame != alarm.position.frame) count = {alarm.position.frame};
  if (count.alarms == kMostInAFrame || raised_[kind].size() == kMostOfAKind) return;
  if (!raised_[kind].insert(alarm.address).second) return;
  ++count.alarms;
  // Some alarms are raised a while after what caused them.
  const auto later = std::ranges::upper_bound(waiting_, alarm.position, {}, &Alarm::position);
  waiting_.insert(later, std::move(alarm));
}

std::vector<Alarm> AlarmList::take() { return std::exchange(waiting_, {}); }

void AlarmList::allow_repeats() {
  raised_ = {};
  counts_ = {};
}

}  // namespace procscope::mgba
