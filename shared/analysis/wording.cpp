#include "analysis/wording.h"

#include <algorithm>
#include <map>

#include "decode/script.h"
#include "guest/format.h"

namespace procscope {

std::string mention(const Guest& guest, const Proc& proc) {
  if (proc.id == 0) return fmt::format("{} ({})", proc_label(guest, proc), proc.address);
  return fmt::format("{} (#{})", proc_label(guest, proc), proc.id);
}

std::string mention(const Guest& guest, const Lifetime& lifetime) {
  return mention(guest, lifetime.script, lifetime.id);
}

std::string mention(const Guest& guest, Address script, LifetimeId id) {
  return fmt::format("{} (#{})", script_label(guest, script), id);
}

std::string culprit(const Guest& guest, const Cause& cause) {
  const Address place = cause.place();
  if (cause.by == 0) return place ? guest.symbols.describe(place) : "game code";
  std::string proc = mention(guest, cause.by_script, cause.by);
  if (!place) return proc;
  return fmt::format("{} in the turn of {}", guest.symbols.describe(place), proc);
}

std::string listed(const std::vector<std::string>& items, std::size_t most) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    const bool last = i + 1 == items.size();
    if (i == most && !last) return text + fmt::format(" and {} more", items.size() - most);
    if (i > 0) text += last ? " and " : ", ";
    text += items[i];
  }
  return text;
}

std::string tallied(const std::vector<std::string>& items) {
  std::map<std::string, std::size_t> counts;
  for (const std::string& item : items) ++counts[item];
  std::vector<std::pair<std::string, std::size_t>> sorted(counts.begin(), counts.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& pair) { return pair.second; });

  constexpr std::size_t kMostNamed = 3;
  std::vector<std::string> phrases;
  std::size_t rest = items.size();
  for (const auto& [item, count] : sorted) {
    if (phrases.size() == kMostNamed) break;
    phrases.push_back(fmt::format("{} of {}", count, item));
    rest -= count;
  }
  if (rest > 0) phrases.push_back(fmt::format("{} more", rest));
  return listed(phrases);
}

}  // namespace procscope
