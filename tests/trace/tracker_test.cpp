#include "trace/tracker.h"

#include <gtest/gtest.h>

#include "tests/support/fake_guest.h"
#include "trace/snapshot_events.h"

namespace procscope {
namespace {

using enum EventKind;

class TrackerTest : public testing::Test {
 protected:
  void send(const Event& event) { tracker.apply(event, game.guest(), records); }
  Address start(std::uint32_t slot, Address parent) {
    const Address proc = game.profile.slot_address(slot);
    send({.kind = Start, .proc = proc, .address = script, .value = parent.value()});
    return proc;
  }
  /// The id, reason and culprit of each end.
  std::vector<std::string> ends() const {
    std::vector<std::string> all;
    for (const Record& record : records) {
      if (const auto* end = std::get_if<ProcEnded>(&record.what)) {
        all.push_back(std::to_string(end->id) + " " + std::string(to_string(end->reason)) + " " +
                      std::to_string(end->by));
      }
    }
    return all;
  }
  using Ends = std::vector<std::string>;

  test::FakeGuest game;
  Address script = game.script({game.op("CALL", {0}), game.op("END")});
  Tracker tracker{game.profile, EventMask::all(), 60};
  std::vector<Record> records;
};

TEST_F(TrackerTest, AScriptsEndTakesItsChildrenWhetherOrNotTheCallIsSeen) {
  for (const bool call_seen : {true, false}) {
    tracker = Tracker(game.profile, EventMask::all(), 60);
    records.clear();
    const Address parent = start(0, Address(3));
    const Address child = start(1, parent);
    send({.kind = EventKind::Instruction, .proc = parent, .address = script + 8});
    if (call_seen) send({.kind = EndCall, .proc = parent});
    send({.kind = End, .proc = child});
    send({.kind = End, .proc = parent});
    EXPECT_EQ(ends(), (Ends{"2 parent 1", "1 script 1"}));
  }
}

TEST_F(TrackerTest, AnInterruptHidesTheProcThatItCutInto) {
  const Address runner = start(0, Address(3));
  const Address first = start(1, Address(3));
  const Address second = start(2, Address(3));
  send({.kind = EventKind::Instruction, .proc = runner, .address = script});
  send({.kind = InterruptEnter});
  send({.kind = EndCall, .proc = first});
  send({.kind = End, .proc = first});
  send({.kind = InterruptReturn});
  send({.kind = EndCall, .proc = second});
  send({.kind = End, .proc = second});
  EXPECT_EQ(ends(), (Ends{"2 ended 0", "3 ended 1"}));
}

TEST_F(TrackerTest, ASlotUsedAgainUnderARunningHandlerIsANewLifetime) {
  const Address proc = start(0, Address(3));
  send({.kind = EventKind::Instruction, .proc = proc, .address = script});
  send({.kind = EndCall, .proc = proc});
  send({.kind = End, .proc = proc});
  start(0, Address(3));
  EXPECT_EQ(tracker.alive_in(proc)->id, 2U);
  EXPECT_EQ(tracker.alive_in(proc)->start.by, 1U);
  EXPECT_EQ(ends(), (Ends{"1 ended 1"}));
}

TEST_F(TrackerTest, AResetAndAGapEndEverythingAndIdsGoOn) {
  start(1, start(0, Address(3)));
  send({.kind = Reset, .frame = 7});
  start(0, Address(3));
  send({.kind = EventKind::Gap, .frame = 9, .why = "a savestate was loaded"});
  EXPECT_EQ(ends(), (Ends{"2 reset 0", "1 reset 0", "3 unknown 0"}));
  EXPECT_EQ(std::get<ProcEnded>(records[2].what).frames, 7U);
  EXPECT_EQ(tracker.alive_count(), 0U);
}

TEST_F(TrackerTest, SnapshotsGiveTheEndsAndStartsBetweenThem) {
  const Address stays = game.start(script, Address(3));
  const Address goes = game.start(script, stays);
  const Snapshot before = decode_snapshot(game.guest());
  game.end(goes);
  game.start(game.script({game.op("BLOCK")}), stays);

  for (const Event& event : attach_events(before, {})) send(event);
  for (const Event& event : events_between(before, decode_snapshot(game.guest()), {})) send(event);
  EXPECT_EQ(ends(), (Ends{"2 unknown 0"}));
  EXPECT_TRUE(tracker.alive_in(stays)->existing);
  EXPECT_EQ(tracker.alive_in(goes)->id, 3U);
  EXPECT_EQ(tracker.alive_in(goes)->parent, 1U);
}

}  // namespace
}  // namespace procscope
