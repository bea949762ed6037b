#include "trace/track.h"

#include <algorithm>

namespace procscope {
namespace {

using Iterator = std::deque<Span>::const_iterator;

/// Finds the end of the run of spans from `first` in which each span ends less than `grain` after
/// the one before. For speed, it skips as many spans at a time as fit in one grain.
Iterator end_of_run(Iterator first, const Iterator& end, Moment to, double grain) {
  std::ptrdiff_t stride = 1;
  bool shortened = false;
  while (stride > 0 && first->end <= to) {
    if (stride < end - first && first[stride].end - first->end < grain) {
      first += stride;
      if (!shortened) stride += stride / 4 + 1;
      shortened = false;
    } else {
      stride /= 2;
      shortened = true;
    }
  }
  return first + 1;
}

}  // namespace

std::vector<Track::Bar> Track::bars(Moment from, Moment to, double grain) const {
  std::vector<Bar> found;
  auto next = std::ranges::lower_bound(spans, from, {}, &Span::end);
  while (next != spans.end() && next->start <= to) {
    const auto first = next;
    next =
        first->end - first->start < grain ? end_of_run(first, spans.end(), to, grain) : first + 1;
    found.push_back({&*first, &next[-1], static_cast<std::size_t>(next - first)});
  }
  return found;
}

const Span* Track::at_or_after(Moment moment) const {
  if (spans.empty() || spans.back().end < moment) return nullptr;
  return &*std::ranges::lower_bound(spans, moment, {}, &Span::end);
}

}  // namespace procscope
