#include "history/story.h"

#include <algorithm>
#include <span>

namespace procscope {

void Story::observe(const Record& record) {
  if (const auto* started = std::get_if<ProcStarted>(&record.what)) {
    const bool named = started->name && !started->name->empty();
    if (started->id >= label_of_.size()) label_of_.resize(started->id + 1);
    label_of_[started->id] = intern(named ? *started->name : started->symbol.value_or(""));
    if (!started->existing) add(record.frame, label_of_[started->id], false);
  } else if (const auto* ended = std::get_if<ProcEnded>(&record.what)) {
    if (ended->id < label_of_.size()) add(record.frame, label_of_[ended->id], true);
  }
}

std::uint32_t Story::intern(const std::string& label) {
  const auto [entry, is_new] =
      label_indices_.try_emplace(label, static_cast<std::uint32_t>(labels_.size()));
  if (is_new) labels_.push_back(label);
  return entry->second;
}

void Story::add(Frame frame, std::uint32_t label, bool is_end) {
  if (next_++ < entries_.size()) return;
  entries_.push_back({static_cast<std::uint32_t>(frame), label & 0x7FFFFFFFU, is_end});
}

void Story::go_back(Frame frame) {
  const auto first = std::ranges::partition_point(
      entries_, [&](const Entry& entry) { return entry.frame < frame; });
  next_ = static_cast<std::size_t>(first - entries_.begin());
}

std::optional<Story::Parting> Story::compare(const Story& old_story, Frame old_frames,
                                             const Story& new_story, Frame new_frames) {
  std::span<const Entry> old_rest = old_story.entries_;
  std::span<const Entry> new_rest = new_story.entries_;
  std::vector<Parting> tallies;
  for (Frame frame = 0; frame <= std::min(old_frames, new_frames); ++frame) {
    tallies.clear();
    const auto count = [&](const Story& story, std::span<const Entry>& rest, auto counter) {
      for (; !rest.empty() && rest.front().frame <= frame; rest = rest.subspan(1)) {
        const std::string& proc = story.labels_[rest.front().label];
        const bool is_end = rest.front().is_end != 0;
        auto found = std::ranges::find_if(
            tallies, [&](const Parting& it) { return it.is_end == is_end && it.proc == proc; });
        if (found == tallies.end()) found = tallies.insert(found, {frame, proc, is_end});
        ++((*found).*counter);
      }
    };
    count(old_story, old_rest, &Parting::old_count);
    count(new_story, new_rest, &Parting::new_count);
    for (const Parting& tally : tallies) {
      // What is missing from a frame that has not ended may be still to come.
      if ((tally.old_count < tally.new_count && frame < old_frames) ||
          (tally.new_count < tally.old_count && frame < new_frames)) {
        return tally;
      }
    }
  }
  return std::nullopt;
}

}  // namespace procscope
