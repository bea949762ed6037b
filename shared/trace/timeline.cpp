#include "trace/timeline.h"

#include <algorithm>

#include "guest/text.h"

namespace procscope {
namespace {

/// No game comes near these. They bound the memory and the work that a wrong file can cause.
constexpr std::size_t kTrackLimit = 20'000;
constexpr std::size_t kAliveLimit = 1024;
constexpr std::size_t kGapLimit = 1024;
constexpr std::uint32_t kDepthLimit = 64;

/// Until a frame is over, its moments are 1/kMomentLimit of a frame apart. Together with
/// kFrameLimit, this keeps every moment exact in a double.
constexpr std::uint32_t kMomentLimit = 1U << 20U;
constexpr Frame kFrameLimit = Frame{1} << 32U;

std::uint32_t key_of(const std::unique_ptr<Track>& track) { return track->key; }

/// Appends the descendants of `track` that have anything in the range, and their ancestors.
void collect(const Track& track, Moment from, Moment to, std::vector<const Track*>& found) {
  // Order the tracks by when their script first appeared, and keep those of one script together.
  std::vector<std::pair<std::uint64_t, const Track*>> children;
  children.reserve(track.children.size());
  for (const auto& child : track.children) {
    const bool same = !children.empty() && children.back().second->key == child->key;
    children.emplace_back(same ? children.back().first : child->serial, child.get());
  }
  if (track.kind != Track::Kind::Root) {
    std::ranges::stable_sort(children, {}, [](const auto& child) { return child.first; });
  }

  for (const auto& [order, child] : children) {
    found.push_back(child);
    collect(*child, from, to, found);
    if (found.back() != child) continue;
    const Span* span = child->at_or_after(from);
    if (span == nullptr || span->start > to) found.pop_back();
  }
}

/// Removes the spans that start at `moment` or later, and returns how many tracks that emptied.
template <typename Removed>
std::size_t cut(Track& track, Moment moment, const Removed& removed) {
  for (; !track.spans.empty() && track.spans.back().start >= moment; track.spans.pop_back()) {
    removed(track.spans.back());
  }
  std::size_t emptied = 0;
  for (const auto& child : track.children) emptied += cut(*child, moment, removed);
  return emptied + std::erase_if(track.children, [](const auto& child) {
           return child->spans.empty() && child->children.empty();
         });
}

}  // namespace

void Timeline::write(const Record& record) {
  if (gap_frame_ && record.frame < *gap_frame_ && frame_ < kFrameLimit) {
    futures_.push_back({frame_ + 1, frame_ + 1 - record.frame});
    gap_frame_.reset();
  }
  if (std::holds_alternative<Gap>(record.what)) gap_frame_ = record.frame;
  advance(record.frame);
  if (empty() && !partial_) first_frame_ = frame_;
  std::visit([this](const auto& what) { this->apply(what); }, record.what);
  while (!ended_.empty() && (ended_.size() > limit_ || track_count_ > kTrackLimit)) forget_oldest();
}

void Timeline::advance(Frame frame) {
  const Frame lead = futures_.empty() ? 0 : futures_.back().lead;
  frame = std::min(std::min(frame, kFrameLimit) + lead, kFrameLimit);
  if (frame <= frame_) return;
  spread_frame();
  frame_ = frame;
  moments_ = 0;
}

Frame Timeline::game_frame(Frame frame) const {
  const auto later = std::ranges::upper_bound(futures_, frame, {}, &Future::start);
  return later == futures_.begin() ? frame : frame - std::prev(later)->lead;
}

Moment Timeline::next_moment() {
  moments_ = std::min(moments_ + 1, kMomentLimit - 1);
  return static_cast<Moment>(frame_) + static_cast<Moment>(moments_) / kMomentLimit;
}

void Timeline::spread_frame() {
  const auto begin = static_cast<Moment>(frame_);
  const auto spread = [&](Moment& moment) {
    if (moment >= begin) moment = begin + (moment - begin) * kMomentLimit / (moments_ + 1);
  };
  for (auto span = alive_.rbegin(); span != alive_.rend() && (*span)->start >= begin; ++span) {
    spread((*span)->start);
  }
  for (auto span = ended_.rbegin(); span != ended_.rend() && (*span)->end >= begin; ++span) {
    spread((*span)->start);
    spread((*span)->end);
  }
}

void Timeline::rewind(Frame frame) {
  if (frame > frame_) return;
  const auto moment = static_cast<Moment>(frame);
  for (; !ended_.empty() && ended_.back()->end >= moment; ended_.pop_back()) {
    Span& span = *ended_.back();
    span.end = Span::kOpen;
    span.reason = EndReason::Unknown;
    span.end_caller = span.end_instruction = {};
    if (span.id != 0) span.by = 0;
    if (span.start < moment) alive_.push_back(&span);
  }
  std::erase_if(alive_, [&](const Span* span) { return span->start >= moment; });
  std::ranges::sort(alive_, {}, &Span::start);
  procs_alive_ = static_cast<std::uint32_t>(
      std::ranges::count_if(alive_, [](const Span* span) { return span->id != 0; }));

  const auto removed = [this](const Span& span) { by_id_.erase(span.id); };
  track_count_ -= cut(*trees_, moment, removed) + cut(*ap_slots_, moment, removed);
  pool_use_.rewind(frame);
  while (!gaps_.empty() && gaps_.back().frame >= frame) gaps_.pop_back();
  while (!futures_.empty() && futures_.back().start > frame) futures_.pop_back();
  gap_frame_.reset();
  frame_ = frame;
  first_frame_ = std::min(first_frame_, frame);
  moments_ = 0;
}

Track& Timeline::track_for(Track& parent, Track::Kind kind, std::uint32_t key,
                           const std::string& label) {
  auto place = std::ranges::lower_bound(parent.children, key, {}, key_of);
  for (; place != parent.children.end() && (*place)->key == key; ++place) {
    Track& track = **place;
    if ((track.spans.empty() || !track.spans.back().alive()) && track.label == label) return track;
  }
  Track& track = **parent.children.insert(place, std::make_unique<Track>());
  track.kind = kind;
  track.key = key;
  track.label = label;
  track.depth = parent.kind == Track::Kind::Root ? 0 : parent.depth + 1;
  track.serial = ++last_serial_;
  track.parent = &parent;
  ++track_count_;
  return track;
}

Span& Timeline::open(Track& track) {
  Span& span = track.spans.emplace_back();
  span.track = &track;
  span.start = next_moment();
  alive_.push_back(&span);
  return span;
}

bool Timeline::has_room() {
  partial_ = partial_ || alive_.size() >= kAliveLimit;
  return alive_.size() < kAliveLimit;
}

void Timeline::finish(Span& span) {
  span.end = next_moment();
  alive_.erase(std::find(alive_.rbegin(), alive_.rend(), &span).base() - 1);
  ended_.push_back(&span);
  if (span.id != 0) pool_use_.set(frame_, --procs_alive_);
}

void Timeline::forget_oldest() {
  // The spans of a track end in order, so this one is its track's first.
  const Span& span = *ended_.front();
  ended_.pop_front();
  partial_ = true;
  first_frame_ = std::min(span.end_frame() + 1, frame_);
  pool_use_.forget_before(first_frame_);
  by_id_.erase(span.id);

  Track* track = span.track;
  track->spans.pop_front();
  while (track->parent != nullptr && track->spans.empty() && track->children.empty()) {
    auto& siblings = track->parent->children;
    auto place = std::ranges::lower_bound(siblings, track->key, {}, key_of);
    while (place->get() != track) ++place;
    track = track->parent;
    siblings.erase(place);
    --track_count_;
  }
}

void Timeline::apply(const ProcStarted& started) {
  if (started.id == 0 || by_id_.contains(started.id) || !has_room()) return;
  Track* above = nullptr;
  if (const Span* parent = find(started.parent)) {
    above = parent->track->depth < kDepthLimit ? parent->track : parent->track->parent;
  } else {
    above = &track_for(*trees_, Track::Kind::Tree, started.tree.value_or(Track::kNoTree),
                       started.tree ? "tree " + std::to_string(*started.tree) : "no tree");
  }
  const auto& name = started.name && !started.name->empty() ? started.name : started.symbol;
  const std::string label =
      name ? printable(name->substr(0, kNameLimit)) : to_string(started.script);

  Span& span = open(track_for(*above, Track::Kind::Proc, started.script.value(), label));
  span.id = started.id;
  span.parent = started.parent;
  span.script = started.script;
  span.start_caller = started.caller;
  span.start_instruction = started.instruction;
  span.started_by = started.by;
  span.existing = started.existing;
  by_id_.emplace(span.id, &span);
  pool_use_.set(frame_, ++procs_alive_);
}

void Timeline::apply(const ProcEnded& ended) {
  const auto entry = by_id_.find(ended.id);
  if (entry == by_id_.end() || !entry->second->alive()) return;
  Span& span = *entry->second;
  span.reason = ended.reason;
  span.by = ended.by;
  span.end_caller = ended.caller;
  span.end_instruction = ended.instruction;
  finish(span);
}

void Timeline::apply(const ApStarted& started) {
  apply(ApEnded{started.slot, {}, 0});
  if (!has_room()) return;
  Span& span = open(track_for(*ap_slots_, Track::Kind::ApSlot, started.slot,
                              "slot " + std::to_string(started.slot)));
  span.script = started.definition;
  span.by = started.by;
}

void Timeline::apply(const ApEnded& ended) {
  const auto place = std::ranges::lower_bound(ap_slots_->children, ended.slot, {}, key_of);
  if (place == ap_slots_->children.end() || (*place)->key != ended.slot) return;
  if (Span& span = (*place)->spans.back(); span.alive()) finish(span);
}

void Timeline::apply(const Gap& gap) {
  if (gaps_.size() == kGapLimit) gaps_.pop_front();
  gaps_.push_back({frame_, printable(gap.why.substr(0, kNameLimit))});
}

const Span* Timeline::find(LifetimeId id) const {
  const auto entry = by_id_.find(id);
  return entry != by_id_.end() ? entry->second : nullptr;
}

std::vector<const Span*> Timeline::recently_ended(std::size_t count, Frame frame) const {
  std::vector<const Span*> found;
  auto span = std::ranges::upper_bound(ended_, frame, {}, &Span::end_frame);
  while (span != ended_.begin() && found.size() < count) {
    if ((*--span)->id != 0) found.push_back(*span);
  }
  return found;
}

std::vector<const Track*> Timeline::proc_tracks(Moment from, Moment to) const {
  std::vector<const Track*> found;
  collect(*trees_, from, to, found);
  return found;
}

std::vector<const Track*> Timeline::ap_tracks(Moment from, Moment to) const {
  std::vector<const Track*> found;
  collect(*ap_slots_, from, to, found);
  return found;
}

}  // namespace procscope
