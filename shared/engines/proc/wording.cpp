#include "engines/proc/wording.h"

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

namespace {

/// The place and the proc of a cause, as far as they are known.
std::string place_and_turn(const Guest& guest, const Cause& cause, const std::string& aside,
                           std::string_view separator) {
  std::string text = cause.place() ? guest.symbols.describe(cause.place()) + aside : "";
  if (cause.by == 0) return text;
  return fmt::format("{}{}{}", text, separator, mention(guest, cause.by_script, cause.by));
}

}  // namespace

std::string culprit(const Guest& guest, const Cause& cause) {
  if (cause.by == 0 && !cause.place()) return "game code";
  return place_and_turn(guest, cause, "", cause.place() ? " in the turn of " : "");
}

std::string by_whom(const Guest& guest, const Cause& cause, const std::string& aside) {
  if (!cause.place()) return place_and_turn(guest, cause, "", " in the turn of ");
  return " by " + place_and_turn(guest, cause, aside, ", in the turn of ");
}

std::string describe_proc_event(const Event& event, const Guest& guest, const Tracker& tracker) {
  const Lifetime* lifetime = tracker.last_in(event.proc);
  if (lifetime == nullptr) return {};
  const std::string name = mention(guest, *lifetime);
  if (event.kind == EventKind::Start) return name + " started" + by_whom(guest, lifetime->start);
  if (lifetime->reason == EndReason::Script) return name + " ended by its own script";
  const char* how = lifetime->reason == EndReason::Parent ? " ended with its parent" : " ended";
  return name + how + by_whom(guest, lifetime->end);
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
