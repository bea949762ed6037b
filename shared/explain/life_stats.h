#pragma once

#include <map>
#include <string>
#include <vector>

#include "explain/lives.h"

namespace procscope {

/// The lives of one script, summed up.
struct ScriptStats {
  using Tally = std::map<Doer, std::uint64_t>;

  Address script;
  std::uint64_t lives = 0;
  /// How many of them have Life::existing, and Life::lost. Neither start nor end is tallied there.
  std::uint64_t existing = 0, lost = 0;
  std::vector<LifetimeId> alive;
  Tally starters, enders;

  /// How many have a Life::length(), which is what the rest describes.
  std::uint64_t measured = 0;
  Frame shortest = 0, longest = 0;
  double total = 0;

  double mean() const { return measured != 0 ? total / static_cast<double>(measured) : 0; }
};

/// Its memory grows with the scripts and the places in the code, and not with the lives that ended.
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
