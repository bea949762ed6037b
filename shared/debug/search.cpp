#include "debug/search.h"

#include <deque>

namespace procscope {

std::optional<Stop> Search::advance(Run& run) {
  if (before_ <= earliest_) {
    run.seek(earliest_);
    return Stop{.position = run.position(),
                .detail = earliest_ == run.beginning() ? "this is where the run began" : ""};
  }
  const Frame last = before_.frame - (before_.tick == 0 ? 1 : 0);
  const Frame keyframe = run.keyframes()->at_or_before(last);

  std::deque<Stop> found;
  run.survey(keyframe, before_, [&](const Event& event, const Finding* finding) {
    // What is found at a frame's end has the next frame's position, but belongs to this stretch.
    const bool boundary = surveyed_ && run.position() == before_;
    if ((run.position() >= before_ && !boundary) || run.position() < earliest_) return false;
    if (auto stop = goal_(event, finding)) {
      if (!found.empty() && found.back().position == stop->position) return false;
      found.push_back(*std::move(stop));
      if (found.size() > count_) found.pop_front();
    }
    return false;
  });
  if (found.size() == count_) {
    run.seek(found.front().position);
    return found.front();
  }
  count_ -= found.size();
  before_ = {keyframe, 0};
  surveyed_ = true;
  return std::nullopt;
}

}  // namespace procscope
