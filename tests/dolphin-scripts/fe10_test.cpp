// FE10's memory as its decompilation describes it. No disc has confirmed these bytes.

#include <gtest/gtest.h>

#include "decode/snapshot.h"
#include "dolphin-scripts/engine.h"
#include "engines/findings.h"
#include "tests/support/fake_guest.h"

namespace procscope::test {

namespace {

class Fe10 : public testing::Test {
 protected:
  static constexpr std::uint32_t kTable = 0x80380FB0;

  /// Writes the engine `shift` bytes from where the USA's is, with a parent in tree 9 that a child
  /// blocks.
  void write(std::string_view id, std::uint32_t shift = 0) {
    const auto put = [&](std::uint32_t address, std::uint32_t value, std::uint32_t size = 4) {
      game.put(Address(address), value, size);
    };
    // FakeGuest has set up FE9's engine.
    for (std::uint32_t i = 0; i < 0x450; i += 4) put(0x802AD6D8 + i, 0);
    for (std::uint32_t i = 0; i < 6; ++i) put(0x80000000 + i, static_cast<std::uint8_t>(id[i]), 1);
    const std::uint32_t parent = 0x803D9A58 + shift, child = parent + 0xB0;
    for (std::uint32_t i = 0; i < 256; ++i) put(0x803E4A58 + shift + 4 * i, parent + 0xB0 * i);
    put(0x804CB5C8, 0x803E4A58 + shift + 8);
    put(0x803E4E60 + shift + 4 * 9, parent);
    put(0x803E4EA8 + shift, kTable);
    put(0x803E4EA8 + shift + 12, 0x80390000);
    for (std::uint32_t i = 0; i <= 0x28; ++i) put(kTable + 4 * i, 0x80085FC4 + 0x40 * i);

    const std::uint32_t waits = game.words({0x1104, 0x1303, 0x1028, 0}).value();
    const std::uint32_t main =
        game.words({0x2003, game.text("Main").value(), 0x201D, waits, 0}).value();
    put(parent, main);
    put(parent + 0x04, main + 16);
    put(parent + 0x18, 9);
    put(parent + 0x1C, child);
    put(parent + 0x2D, 1, 1);
    put(child, waits);
    put(child + 0x04, waits);
    put(child + 0x18, parent);
    put(child + 0x2C, 0x04, 1);
  }

  Profile find() const { return find_engine(game.memory, {}, "the test"); }
  Snapshot snapshot(const Profile& profile) const {
    return decode_snapshot({game.memory, profile, game.symbols});
  }

  FakeGuest game{"FE9U"};
};

TEST_F(Fe10, ItsProcsAreShownAndMarkedAsUnverified) {
  write("RFEE01");
  const Profile profile = find();
  EXPECT_EQ(profile.id, "FE10U");
  EXPECT_NE(profile.title.find("unverified"), std::string::npos);
  const Snapshot seen = snapshot(profile);
  EXPECT_TRUE(seen.damage.empty());
  ASSERT_EQ(seen.procs.size(), 2U);
  EXPECT_EQ(seen.procs[0].name, "Main");
  EXPECT_EQ(seen.procs[0].tree, 9U);
  EXPECT_EQ(seen.procs[0].state, ProcState::Blocked);
  EXPECT_EQ(seen.procs[0].current->opcode->name, "StartBlockChild");
  EXPECT_EQ(seen.procs[1].flags, profile.proc.blocking_flag);
}

TEST_F(Fe10, InstructionsThatNobodyHasReadGetNoNameAndAreNoFinding) {
  write("RFEE01");
  const Profile profile = find();
  EXPECT_EQ(snapshot(profile).procs.at(1).current->opcode, nullptr);
  EXPECT_TRUE(profile.instructions.dispatches(0x1303));
  EXPECT_TRUE(profile.instructions.dispatches(0x1028));
  Findings findings(profile, {});
  findings.inspect({game.memory, profile, game.symbols}, {});
  for (const Finding& finding : findings.all()) ADD_FAILURE() << finding.message;
}

TEST_F(Fe10, AnotherRegionIsFoundByItsFreeStack) {
  write("RFEP01", -0x7660U);
  const Profile profile = find();
  EXPECT_EQ(profile.id, "FE10");
  EXPECT_EQ(profile.at(Site::Pool), Address(0x803D23F8));
  EXPECT_EQ(snapshot(profile).procs.size(), 2U);
}

TEST_F(Fe10, ATableInAnotherOrderLeavesTheInstructionsUnnamed) {
  write("RFEE01");
  game.put(Address(kTable + 4 * 7), 0x80085000);
  const Profile profile = find();
  const Snapshot seen = snapshot(profile);
  ASSERT_EQ(seen.procs.size(), 2U);
  EXPECT_EQ(seen.procs[0].current->opcode, nullptr);
}

}  // namespace

}  // namespace procscope::test
