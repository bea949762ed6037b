#include "dolphin-scripts/live/snapshot_poller.h"

#include <algorithm>
#include <utility>

#include "dolphin-scripts/agent/protocol.h"
#include "dolphin-scripts/engine.h"
#include "trace/snapshot_events.h"

namespace procscope {

namespace {

using Frames = std::chrono::duration<std::int64_t, std::ratio<1001, 60000>>;

/// If more frames than this pass between two snapshots, too much is missed, and a Gap is reported.
/// Loading a later savestate looks the same as a snapshot that was taken late.
constexpr std::uint32_t kLongestStride = 8;

}  // namespace

SnapshotPoller::SnapshotPoller(const Guest& live, EventQueue& queue)
    : live_(live), counter_(read_counter()), snapshot_(look()) {
  queue.push(attach_events(snapshot_, queue.now()));
}

std::uint32_t SnapshotPoller::read_counter() const {
  return live_.memory.u32(live_.profile.at(Site::FrameCounter)).value_or(0);
}

Snapshot SnapshotPoller::look() {
  looked_ = Clock::now();
  memory_ = settled_copy(live_.memory, live_.profile);
  return decode_snapshot({memory_, live_.profile, live_.symbols});
}

std::optional<std::uint32_t> SnapshotPoller::frames_passed() const {
  const std::int64_t real = std::chrono::duration_cast<Frames>(Clock::now() - looked_).count();
  if (!live_.profile.at(Site::FrameCounter)) return real > 0 ? 1 : 0;

  constexpr std::int64_t kFastestSpeed = 100;
  const std::uint32_t counted = read_counter() - counter_;
  if (counted > (real + 1) * kFastestSpeed) return std::nullopt;
  if (counted != 0) return counted;

  // Procs can run while the counter stands still, as behind a loading screen.
  constexpr std::int64_t kLongestFrame = 30;
  const AddressRange pool = live_.profile.pool();
  const bool moved =
      real > kLongestFrame && !std::ranges::equal(memory_.bytes(pool.start, pool.size),
                                                  live_.memory.bytes(pool.start, pool.size));
  return moved ? 1 : 0;
}

void SnapshotPoller::poll(EventQueue& queue) {
  const auto frames = frames_passed();
  if (frames == 0U) return;
  counter_ = frames && read_counter() != counter_ ? counter_ + *frames : read_counter();
  const Snapshot before = std::exchange(snapshot_, look());
  if (!frames || *frames > kLongestStride) {
    queue.push_gap(
        "the game's frame count jumped: a savestate was loaded, or the game ran on unwatched");
    // Frames that the game could really have run are counted, so that a run of N frames ends on
    // time.
    queue.frame += frames.value_or(1) - 1;
    queue.clock += std::uint64_t{frames.value_or(1)} * TICKS_PER_FRAME;
    queue.push(attach_events(snapshot_, queue.now()));
    queue.push(queue.now(EventKind::FrameEnd));
    return;
  }
  for (std::uint32_t left = *frames; left > 0; --left) {
    queue.clock += TICKS_PER_FRAME;
    if (left == 1) queue.push(events_between(before, snapshot_, queue.now()));
    queue.push(queue.now(EventKind::FrameEnd));
  }
}

}  // namespace procscope
