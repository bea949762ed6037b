#pragma once

#include <map>
#include <string>
#include <vector>

#include "explain/lives.h"

namespace procscope {

/// A summary of the lifetimes of one script.
struct ScriptStats {
  using Tally = std::map<Doer, std::uint64_t>;

  Address script;
  std::uint64_t lives = 0;
  /// How many lifetimes are Life::existing, and how many are Life::lost. The first are not counted
  /// in `starters`, and the second are not counted in `enders`.
  std::uint64_t existing = 0, lost = 0;
  std::vector<LifetimeId> alive;
  Tally starters, enders;

  /// How many lifetimes have a Life::length(). The fields below describe only those.
  std::uint64_t measured = 0;
  Frame shortest = 0, longest = 0;
  double total = 0;

  double mean() const { return measured != 0 ? total / static_cast<double>(measured) : 0; }
};

/// Its memory use grows with the number of scripts and places in the code, and not with the number
/// of ended lifetimes.
class LifeStats {
 public:
  void add(const Life& life);
  /// The script with the most lives comes first.
  std::vector<ScriptStats> scripts() const;

 private:
  std::map<Address, ScriptStats> scripts_;
};

/// The most frequent comes first.
std::vector<std::pair<Doer, std::uint64_t>> by_count(const ScriptStats::Tally& tally);

/// As in "its own script", "its parent's end" or "Chapter, at EndUnit+0x1C". Printable.
std::string describe_ender(const LifeNames& names, const Doer& ender);

/// The most frequent starter or ender, and how many others there are. Empty if there is none.
std::string main_starter(const LifeNames& names, const ScriptStats& stats);
std::string main_ender(const LifeNames& names, const ScriptStats& stats);

}  // namespace procscope
