#include "trace/track.h"

#include <algorithm>

namespace procscope {
namespace {

using Iterator = std::deque<Span>::const_iterator;

/// The first span that ends at `moment` or later. It is usually near, so the search widens from
/// `first` instead of halving the whole track.
Iterator first_to_reach(Iterator first, const Iterator& end, Moment moment) {
  std::ptrdiff_t reach = 1;
  while (reach < end - first && first[reach - 1].end < moment) {
    first += reach;
    reach *= 2;
  }
  return std::ranges::lower_bound(first, first + std::min(reach, end - first), moment, {},
                                  &Span::end);
}

}  // namespace

std::vector<Track::Bar> Track::bars(Moment from, Moment to, double grain) const {
  std::vector<Bar> found;
  auto next = std::ranges::lower_bound(spans, from, {}, &Span::end);
  while (next != spans.end() && next->start <= to) {
    const auto first = next++;
    // A short span takes with it all that end within a grain of it, again and again.
    while (first->end - first->start < grain && next != spans.end() && next->start <= to) {
      const auto beyond = first_to_reach(next, spans.end(), next[-1].end + grain);
      if (beyond == next) break;
      next = beyond;
    }
    found.push_back({&*first, &next[-1], static_cast<std::size_t>(next - first)});
  }
  return found;
}

const Span* Track::at_or_after(Moment moment) const {
  if (spans.empty() || spans.back().end < moment) return nullptr;
  return &*std::ranges::lower_bound(spans, moment, {}, &Span::end);
}

}  // namespace procscope
