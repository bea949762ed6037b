#pragma once

#include <string>
#include <vector>

#include "engines/findings.h"
#include "engines/proc/profiler.h"
#include "tests/support/fake_guest.h"
#include "trace/snapshot_events.h"

namespace procscope::test {

/// What hooks with no view of native code can report, as on Dolphin.
constexpr EventMask kDispatchEvents =
    kSnapshotEvents |
    EventMask{EventKind::Reset, EventKind::StartCall, EventKind::EndCall, EventKind::Instruction};

/// A game in byte arrays with all analysis attached, whose engine a test plays by hand.
struct Stage : FakeGuest {
  explicit Stage(std::string_view game = "FE8U", EventMask events = EventMask::all());

  /// Stamps the event with the frame and clock. Drops it if the Target has no such kind, or nothing
  /// has asked for it.
  void send(Event event);
  void pass(Frame frames);

  /// These change memory and send the events.
  Address begin(Address script, Address parent = Address(3));
  void finish(Address proc);
  /// Dispatches the instruction `offset` bytes into the proc's script, and leaves its cursor there.
  void dispatch(Address proc, std::uint32_t offset = 0);
  /// Gives `parent` a blocking child, and locks it.
  Address block(Address parent, Address script);

  /// A script that only stands still.
  Address idle_script(std::string_view symbol);
  Snapshot snapshot() const;
  /// As in "error deadlock in frame 610".
  std::vector<std::string> found() const;
  /// The same for memory as it stands, as in "warning orphan".
  std::vector<std::string> inspected() const;

  EventMask available;
  Tracker tracker;
  Findings findings;
  Profiler profiler;
  Frame frame = 0;
  std::uint64_t clock = 0;
};

}  // namespace procscope::test
