#include "decode/snapshot.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "tests/support/fake_guest.h"

namespace procscope {
namespace {

using test::FakeGuest;

std::vector<Address> order(const Snapshot& snapshot) {
  std::vector<Address> addresses;
  for (const Proc& proc : snapshot.procs) addresses.push_back(proc.address);
  return addresses;
}

TEST(Snapshot, ProcsComeByTreeOldestFirstAndParentsBeforeChildren) {
  for (const char* id : {"FE8U", "FE9U"}) {
    FakeGuest game(id);
    const Address script = game.words({0, 0});
    const Address old = game.start(script, Address(3));
    const Address young = game.start(script, Address(3));
    const Address first = game.start(script, old);
    const Address second = game.start(script, old);
    const Address grandchild = game.start(script, first);
    const Address early = game.start(script, Address(0));

    const Snapshot snapshot = decode_snapshot(game.guest());
    EXPECT_EQ(order(snapshot), (std::vector{early, old, first, grandchild, second, young}));
    EXPECT_EQ(snapshot.proc_at(grandchild)->tree, 3U);
    EXPECT_EQ(snapshot.proc_at(grandchild)->depth, 2U);
    EXPECT_TRUE(snapshot.damage.empty());
  }
}

struct StateCase {
  const char* instruction;
  bool moved_past, idle, repeat;
  std::uint32_t lock, timer;
  ProcState state;
};

void expect_states(const char* id, const std::vector<StateCase>& cases) {
  for (const bool idle_known : {true, false}) {
    for (const StateCase& c : cases) {
      FakeGuest game(id);
      const ProcLayout& layout = game.profile.proc;
      const auto instruction = game.op(c.instruction, {1, 1});
      const Address script = game.script({instruction, {0, 0}});
      const Address proc = game.start(script, Address(3));
      if (c.moved_past) {
        game.set(proc, layout.cursor,
                 script.value() + 4 * static_cast<std::uint32_t>(instruction.size()));
      }
      const Address idle = game.profile.at(Site::SleepCallback) + (game.profile.thumb ? 1 : 0);
      if (c.repeat) game.set(proc, layout.repeat, (c.idle ? idle : game.routine()).value());
      game.set(proc, layout.lock, c.lock);
      game.set(proc, layout.timer, c.timer);
      if (!idle_known) game.profile.set(Site::SleepCallback, {}, Origin::Unknown);

      const Proc decoded = decode_proc(game.guest(), 0).value();
      EXPECT_EQ(to_string(decoded.state), to_string(c.state)) << c.instruction;
      EXPECT_EQ(decoded.current->address, script) << c.instruction;
    }
  }
}

TEST(Snapshot, EachGbaWaitHasItsStateAndInstruction) {
  expect_states("FE8U", {{"SLEEP", true, true, true, 0, 5, ProcState::Sleeping},
                         {"SLEEP", true, true, true, 1, 5, ProcState::Blocked},
                         {"REPEAT", true, false, true, 0, 0, ProcState::Repeating},
                         {"START_CHILD_BLOCKING", true, false, false, 1, 0, ProcState::Blocked},
                         {"WHILE", false, false, false, 0, 0, ProcState::Waiting},
                         {"WHILE_EXISTS", false, false, false, 0, 0, ProcState::Waiting},
                         {"BLOCK", false, false, false, 0, 0, ProcState::Halted},
                         {"CALL", false, false, false, 0, 0, ProcState::Ready}});
}

TEST(Snapshot, EachFe9WaitHasItsStateAndInstruction) {
  expect_states("FE9U", {{"Sleep", true, true, true, 0, 0, ProcState::Sleeping},
                         {"WaitForBreak", true, true, true, 0, 0xFFFF, ProcState::Waiting},
                         {"LoopFunc", true, false, true, 0, 9, ProcState::Repeating},
                         {"StartBlockChild", true, false, false, 1, 0xFFFF, ProcState::Blocked},
                         {"UntilFunc", false, false, false, 0, 0xFFFF, ProcState::Waiting},
                         {"Block", false, false, false, 0, 0xFFFF, ProcState::Halted}});
}

TEST(Snapshot, APauseCoversTheSubtreeAndAFollowerWaitsOnItsParentsLock) {
  FakeGuest game("FE9U");
  const ProcLayout& layout = game.profile.proc;
  const Address script = game.words({0});
  const Address paused = game.start(script, Address(2));
  const Address under = game.start(script, game.start(script, paused));
  const Address locked = game.start(script, Address(2));
  const Address follower = game.start(script, locked);
  const Address other = game.start(script, locked);
  game.set(paused, layout.pause, 1);
  game.set(locked, layout.lock, 1);
  game.set(follower, layout.flags, 4);

  const Snapshot snapshot = decode_snapshot(game.guest());
  EXPECT_EQ(snapshot.proc_at(under)->state, ProcState::Paused);
  EXPECT_EQ(snapshot.proc_at(follower)->state, ProcState::Blocked);
  EXPECT_EQ(snapshot.proc_at(other)->state, ProcState::Ready);
}

TEST(Snapshot, ANameIsNeverALeftoverOrTheDefault) {
  FakeGuest gba;
  gba.set(gba.start(gba.words({0, 0}), Address(3)), gba.profile.proc.name, gba.text("Old").value());
  EXPECT_FALSE(decode_proc(gba.guest(), 0)->name);

  FakeGuest fe9("FE9U");
  const Address proc = fe9.start(fe9.words({0}), Address(3));
  EXPECT_FALSE(decode_proc(fe9.guest(), 0)->name);
  fe9.set(proc, fe9.profile.proc.name, fe9.text("Since").value());
  EXPECT_EQ(decode_proc(fe9.guest(), 0)->name, "Since");
}

TEST(Snapshot, ACycleIsNamedAndTheRestStillShows) {
  FakeGuest game;
  const Address script = game.words({0, 0});
  const Address a = game.start(script, Address(3));
  const Address b = game.start(script, Address(3));
  const Address c = game.start(script, Address(4));
  game.set(a, game.profile.proc.older, b.value());

  const Snapshot snapshot = decode_snapshot(game.guest());
  EXPECT_EQ(order(snapshot), (std::vector{a, b, c}));
  ASSERT_EQ(snapshot.damage.size(), 1U);
  EXPECT_NE(snapshot.damage[0].find("cycle"), std::string::npos);
}

TEST(Snapshot, AWildLinkLeavesAnOrphanWithItsChildrenUnderIt) {
  FakeGuest game;
  const Address script = game.words({0, 0});
  const Address root = game.start(script, Address(3));
  const Address lost = game.start(script, root);
  const Address child = game.start(script, lost);
  game.set(root, game.profile.proc.child, 0xDEADBEEF);

  const Snapshot snapshot = decode_snapshot(game.guest());
  EXPECT_EQ(order(snapshot), (std::vector{root, lost, child}));
  EXPECT_TRUE(snapshot.proc_at(child)->orphan);
  EXPECT_NE(snapshot.damage.at(0).find("0xDEADBEEF"), std::string::npos);
}

RC_GTEST_PROP(Snapshot, EveryLiveProcShowsOnceWhateverTheLinks,
              (const std::vector<std::tuple<std::uint8_t, std::uint8_t, std::uint8_t>>& pokes)) {
  constexpr std::uint32_t kLive = 12;
  FakeGuest game;
  const Address script = game.words({0, 0});
  Address parent(3);
  for (std::uint32_t i = 0; i < kLive; ++i) {
    const Address proc = game.start(script, parent);
    if (i % 3 == 0) parent = proc;
  }
  for (const auto& [slot, link, to] : pokes) {
    game.put(game.profile.slot_address(slot % kLive) + 0x14 + 4 * (link % 4U),
             to < 200 ? game.profile.slot_address(to % 16U).value() : to % 16U);
  }
  const std::vector<Address> shown = order(decode_snapshot(game.guest()));
  RC_ASSERT(shown.size() == kLive);
  RC_ASSERT(std::set(shown.begin(), shown.end()).size() == kLive);
}

}  // namespace
}  // namespace procscope
