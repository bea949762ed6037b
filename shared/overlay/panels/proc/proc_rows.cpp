#include "overlay/panels/proc/proc_rows.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace procscope::ui {
namespace {

/// A limit, so that ended procs do not hide the live ones in a game that ends procs every frame.
constexpr std::size_t kMostEnded = 12;
/// After a longer jump forwards, or any jump back, the rows are rebuilt without showing starts and
/// ends.
constexpr Frame kLongestLeap = 30;

std::uint64_t key_of(const Proc& proc) { return proc.id != 0 ? proc.id : proc.address.value(); }

}  // namespace

void ProcRows::update(const View& view, double now, bool hold) {
  const std::optional<Frame> before = std::exchange(frame_, view.frame);
  const bool follows = before && view.frame && *view.frame - *before <= kLongestLeap;
  if (!follows) rows_.clear();

  const std::vector<Proc>& procs = view.snapshot.procs;
  std::unordered_map<std::uint64_t, std::size_t> alive(procs.size());
  std::vector<Row> living;
  living.reserve(procs.size());
  for (std::size_t i = 0; i < procs.size(); ++i) {
    alive.emplace(key_of(procs[i]), i);
    living.push_back({key_of(procs[i]), procs[i].tree, procs[i].depth, i,
                      follows ? now : now - kFlashSeconds, procs[i].script});
  }

  // Each ended row goes after the same live row as before. `first` counts the live rows above it.
  std::vector<std::pair<std::size_t, Row>> ended;
  std::size_t above = 0;
  for (Row row : rows_) {
    if (const auto found = alive.find(row.key); found != alive.end()) {
      living[found->second].since = row.since;
      above = found->second + 1;
      continue;
    }
    if (std::exchange(row.index, std::nullopt)) row.since = now;
    if (hold || now - row.since < kFadeSeconds) ended.emplace_back(above, row);
  }
  std::unordered_set<Address> shown;
  for (const Row& row : living) {
    if (!hold && row.since == now) shown.insert(row.script);
  }
  // One ended row is kept for each script: the oldest while the mouse is over the table, and
  // otherwise the newest.
  std::ranges::stable_sort(ended, {}, [&](const auto& entry) {
    return hold ? entry.second.since : -entry.second.since;
  });
  std::erase_if(ended,
                [&](const auto& entry) { return !shown.insert(entry.second.script).second; });
  if (ended.size() > kMostEnded) {
    // The procs that ended first keep their rows.
    std::vector<double> times;
    times.reserve(ended.size());
    for (const auto& entry : ended) times.push_back(entry.second.since);
    std::ranges::sort(times);
    std::erase_if(ended,
                  [&](const auto& entry) { return entry.second.since >= times[kMostEnded]; });
  }
  std::ranges::sort(ended, {},
                    [](const auto& entry) { return std::pair(entry.first, entry.second.key); });

  rows_.clear();
  auto next = ended.begin();
  for (std::size_t i = 0; i <= living.size(); ++i) {
    for (; next != ended.end() && next->first == i; ++next) rows_.push_back(next->second);
    if (i < living.size()) rows_.push_back(living[i]);
  }
}

}  // namespace procscope::ui
