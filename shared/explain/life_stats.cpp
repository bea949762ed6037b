#include "explain/life_stats.h"

#include <fmt/core.h>

#include <algorithm>

namespace procscope {

namespace {

/// Doers for which `describe` gives the same text count as one.
std::string most_frequent(const ScriptStats::Tally& tally, const auto& describe) {
  std::map<std::string, std::uint64_t> counts;
  for (const auto& [doer, count] : tally) counts[describe(doer)] += count;
  if (counts.empty()) return {};
  const auto most = std::ranges::max_element(counts, {}, [](const auto& it) { return it.second; });
  return counts.size() == 1 ? most->first
                            : fmt::format("{} (and {} more)", most->first, counts.size() - 1);
}

}  // namespace

void LifeStats::add(const Life& life) {
  ScriptStats& stats = scripts_[life.script];
  stats.script = life.script;
  ++stats.lives;
  ++(life.existing ? stats.existing : stats.starters[life.starter]);
  if (life.end) {
    ++(life.lost ? stats.lost : stats.enders[life.ender]);
  } else {
    stats.alive.push_back(life.id);
  }
  if (const auto length = life.length()) {
    stats.shortest = stats.measured++ == 0 ? *length : std::min(stats.shortest, *length);
    stats.longest = std::max(stats.longest, *length);
    stats.total += static_cast<double>(*length);
  }
}

std::vector<ScriptStats> LifeStats::scripts() const {
  std::vector<ScriptStats> all;
  all.reserve(scripts_.size());
  for (const auto& [script, stats] : scripts_) std::ranges::sort(all.emplace_back(stats).alive);
  std::ranges::stable_sort(all, std::ranges::greater(), &ScriptStats::lives);
  return all;
}

std::vector<std::pair<Doer, std::uint64_t>> by_count(const ScriptStats::Tally& tally) {
  std::vector<std::pair<Doer, std::uint64_t>> all(tally.begin(), tally.end());
  std::ranges::stable_sort(all, std::ranges::greater(), [](const auto& it) { return it.second; });
  return all;
}

std::string describe_ender(const LifeNames& names, const Doer& ender) {
  switch (ender.reason) {
    case EndReason::Script: return "its own script";
    case EndReason::Parent: return "its parent's end";
    case EndReason::Reset: return "a reset";
    default: return names.describe(ender);
  }
}

std::string main_starter(const LifeNames& names, const ScriptStats& stats) {
  return most_frequent(stats.starters, [&](const Doer& doer) { return names.describe(doer); });
}

std::string main_ender(const LifeNames& names, const ScriptStats& stats) {
  return most_frequent(stats.enders, [&](const Doer& doer) { return describe_ender(names, doer); });
}

}  // namespace procscope
