#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "dolphin-scripts/dolphin.h"
#include "tests/support/dolphin.h"
#include "tests/support/error_of.h"

namespace procscope::test {

/// Attaches to a Dolphin, and keeps every event.
class Listener : public EventSink {
 public:
  explicit Listener(const Dolphin& dolphin, bool read_only = false,
                    const TargetOptions& options = {});
  explicit Listener(std::unique_ptr<Target> opened);

  /// Runs until an event of that kind, which is returned. The game stands still there only if
  /// `stops` has the kind. Throws if the Target closes first, or the event never comes.
  Event run_to(EventKind kind, EventMask stops = {});
  /// Runs until the game is held at an Attached that is exact, and forgets the events up to there.
  void run_to_exact_attach();
  void run_frames(std::uint32_t count);
  /// Throws if it never holds. Returns false if the Target closes first.
  bool run_until(const std::function<bool()>& done);

  std::vector<Event> of_kind(EventKind kind) const;
  bool on_event(const Event& event) override;

  std::unique_ptr<Target> target;
  Interest interest{.events = EventMask::all()};
  std::vector<Event> events;

 private:
  std::optional<EventKind> stop_at_;
};

/// Starts, instructions, ends and resets as lines of text, so that a difference is easy to read.
/// Frames count from the first line's.
std::vector<std::string> story_of(const std::vector<Event>& events, bool with_frames = true);
std::vector<std::string> story_of(const std::vector<GcRecordEntry>& record,
                                  bool with_frames = true);

/// The first difference, with its place; empty if there is none.
std::string difference(const std::vector<std::string>& told,
                       const std::vector<std::string>& true_story);

/// The slots that the record, from its beginning, has started and not ended.
std::set<Address> alive_by_record(const Dolphin& dolphin);

}  // namespace procscope::test
