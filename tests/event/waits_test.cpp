#include <gtest/gtest.h>

#include "guest/format.h"
#include "tests/event/fake_events.h"

namespace procscope::test {
namespace {

using WaitKind = EventWait::Kind;

/// The kind of wait, and the clause that `why` would give.
std::pair<WaitKind, std::string> wait_of(const FakeEvents& fake, Address proc) {
  const Guest guest = fake.guest();
  const EventEngine engine = event_engine_of(guest, fake.proc_script).value();
  const EventGuest game{guest, engine};
  const Snapshot snapshot = decode_snapshot(guest);
  const EventScript event = decode_event_proc(game, proc);
  const EventWait wait = event_wait(game, snapshot, *snapshot.proc_at(proc), event);
  return {wait.kind, event_clause(game, event, wait)};
}

class EventWaits : public testing::Test {
 protected:
  Address start(const std::vector<std::uint16_t>& halfwords, std::uint32_t offset) {
    const Address script = fake_.halfwords(halfwords);
    fake_.name(script, "Opening");
    return proc_ = fake_.start_event(script, offset);
  }
  void expect(WaitKind kind, const std::string& text) const {
    EXPECT_EQ(wait_of(fake_, proc_), std::pair(kind, text));
  }

  FakeEvents fake_;
  Address proc_;
};

TEST_F(EventWaits, EnunWaitsForTheScriptedMove) {
  start({0x0020, 0, 0x3020, 0}, 4);
  expect(WaitKind::Nothing,
         "runs the event script at Opening+0x4, where ENUN comes next, and waits for nothing");
  const Address move = fake_.start_named("E_MuCtr");
  expect(
      WaitKind::Game,
      fmt::format("runs the event script at Opening+0x4, where ENUN waits for E_MuCtr ({})", move));
}

TEST_F(EventWaits, ABlockingChildBelongsToTheInstructionBeforeTheCursor) {
  const Address fade = fake_.block(start({0x0540, 1, 5, 0, 0x1721, 16, 0x3020, 0}, 12), "Fade");
  expect(WaitKind::Game,
         fmt::format("runs the event script at Opening+0x8, where FADI 0x10 waits for Fade ({})",
                     fade));
}

TEST_F(EventWaits, TheFadeOfASkipBelongsToNoInstruction) {
  const Address fade = fake_.block(start({0x1721, 16, 0x0E20, 60}, 4), "Fade");
  fake_.put(proc_ + 0x3C, 6, 2);
  expect(WaitKind::Game,
         fmt::format("skips the event script at Opening+0x4, where STAL 60 comes after "
                     "the skip's fade, Fade ({})",
                     fade));
}

TEST_F(EventWaits, AMapFadeHoldsUpTheWholeTurn) {
  start({0x0E20, 60}, 0);
  const Address fade = fake_.start_named("BMXFADE");
  expect(WaitKind::Game,
         fmt::format("runs the event script at Opening, where STAL 60 comes after the "
                     "map's fade, BMXFADE ({})",
                     fade));
}

TEST_F(EventWaits, ALoadNamesTheUnitThatComesNext) {
  start({0x2C40, 1, 0x1000, 0x0800, 0x3020, 0}, 8);
  fake_.put(proc_ + 0x2C, fake_.routine().value());
  fake_.put(proc_ + 0x48, 0x08001014);
  expect(WaitKind::Game,
         "runs the event script at Opening, where LOAD1 0x1 0x08001000 has yet to load the unit at "
         "0x08001014, and waits for the camera or a free move slot");
}

TEST_F(EventWaits, WaitingForThePlayerIsNotBeingStuck) {
  start({0x1D20, 0, 0x0E21, 0xFFFF, 0x3E20, 0, 0x0120, 0}, 0);
  fake_.write(Address(0x085913F0), {0x10, 0});
  fake_.start(Address(0x085913F0), Address(3));
  expect(WaitKind::Player, "runs the event script at Opening, where TEXTEND is waiting for a key");

  const std::uint32_t script = fake_.memory.u32(proc_ + 0x34).value_or(0);
  fake_.put(proc_ + 0x38, script + 4);
  expect(WaitKind::Player,
         "runs the event script at Opening+0x4, where STAL_SKIP 0xFFFF is waiting for a key: B");

  fake_.put(proc_ + 0x38, script + 12);
  fake_.block(proc_, "Preparations");
  EXPECT_EQ(wait_of(fake_, proc_).first, WaitKind::Player);
}

TEST_F(EventWaits, ASavestateOfAHangGetsAGuessThatIsMarkedAsOne) {
  start({0x3420, 0xFFFD}, 0);
  fake_.put(Address(0x030004B8 + 2 * 4), 0x2A);
  expect(
      WaitKind::Nothing,
      "runs the event script at Opening, where REMU 0xFFFD comes next. If the game is frozen, this "
      "may be why: it fails if there is no unit 0x2A, the character in slot 2 (unit 0xFFFD)");
}

TEST(EventGames, Fe8jHasItsOwnAddresses) {
  FakeEvents fake("FE8J");
  const Address caller = fake.halfwords({0x0020, 0, 0x0A40, 0, 0, 0}),
                callee = fake.halfwords({0x0E20, 9});
  fake.name(caller, "Caller");
  fake.name(callee, "Callee");
  const Address proc = fake.start_event(callee, 0);
  fake.put(proc + 0x3E, 4, 2);
  fake.put(Address(0x03000568), caller.value());
  fake.put(Address(0x0300056C), caller.value() + 4);
  fake.put(Address(0x030004B0 + 0xD * 4), 1);
  fake.put(Address(0x030004E8), 77);
  fake.put(Address(0x03005260), 0x04, 1);
  fake.put(Address(0x03005241), 0x01, 1);
  fake.put(Address(0x03000430), caller.value());
  fake.put(Address(0x03000435), 1, 1);

  EXPECT_EQ(
      wait_of(fake, proc).second,
      "runs the event script at Callee, called by Caller+0x4, where STAL 9 has 4 frames left");
  const Guest guest = fake.guest();
  const EventVariables variables =
      decode_event_variables({guest, find_event_engine(guest).value()});
  EXPECT_EQ(variables.queue, std::vector<std::uint32_t>{77});
  EXPECT_EQ(variables.flags, (std::vector<std::uint32_t>{3, 0x6D}));
  EXPECT_EQ(variables.waiting, std::vector{caller});
}

TEST(EventGames, Fe7SleepsAndCallbacksLeaveTheCursorPastTheirInstruction) {
  FakeEvents fake("FE7U");
  fake.set_size(0x0D, 2);
  const Address script = fake.words({0x001E0002, 0x0D, 0x815, 0x3B, 0x0A, 0});
  fake.name(script, "Opening");
  const Address proc = fake.start_event(script, 4);
  fake.put(proc + 0x50, 12, 2);
  EXPECT_EQ(wait_of(fake, proc).second,
            "runs the event script at Opening, where STAL 30 has 12 frames left");

  fake.put(proc + 0x50, 0, 2);
  fake.put(proc + 0x30, script.value() + 12);
  fake.put(proc + 0x40, fake.routine("WaitForTalk").value());
  EXPECT_EQ(
      wait_of(fake, proc).second,
      "runs the event script at Opening+0x4, where _0x000D 0x0 0x815 0x0 waits in WaitForTalk, "
      "which runs instead of the script");
}

TEST(EventGames, Fe6PollsWithTheCursorOnTheInstruction) {
  FakeEvents fake("FE6J");
  fake.set_size(0x18, 2);
  const Address script = fake.words({0x14, 0x18, fake.routine("IsDone").value(), 0x06, 0});
  fake.name(script, "Opening");
  EXPECT_EQ(
      wait_of(fake, fake.start_event(script, 4)).second,
      "runs the event script at Opening+0x4, where WAIT_UNTIL IsDone waits until that routine "
      "returns true");
}

}  // namespace
}  // namespace procscope::test
