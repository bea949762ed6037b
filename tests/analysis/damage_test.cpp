// Whatever a snapshot calls damage is a finding, on a cartridge too.

#include <gtest/gtest.h>

#include "tests/analysis/stage.h"
#include "tests/decode/sample_aps.h"

namespace procscope::test {
namespace {

class Damage : public testing::Test {
 protected:
  Damage() { game.send({.kind = EventKind::ApCreate, .ap = ap, .address = definition}); }

  /// The kinds that are found after a stray store.
  std::string after_storing(Address address, std::uint32_t value) {
    game.pass(61);
    EXPECT_TRUE(game.findings.all().empty());
    game.put(address, value);
    EXPECT_FALSE(decode_snapshot(game.guest()).damage.empty());
    game.pass(61);
    std::string kinds;
    for (const Finding& finding : game.findings.all()) kinds += finding.kind;
    return kinds;
  }

  Stage game;
  const Address parent = game.begin(game.idle_script("Parent"));
  const Address child = game.begin(game.idle_script("Child"), parent);
  const Address definition = game.halfwords(kTablesTogether);
  const Address ap = use_ap_slot(game, 0, definition, 36, 36, 12);
};

TEST_F(Damage, AnApWithNoDefinitionIsCorruption) {
  EXPECT_EQ(after_storing(ap, 0x400), "corruption");
}

TEST_F(Damage, AnApOnNoAnimationIsABadAnimation) {
  EXPECT_EQ(after_storing(ap + 0x08, definition.value() + 2), "ap-bad-animation");
}

TEST_F(Damage, AnApOnNoFrameIsABadAnimation) {
  EXPECT_EQ(after_storing(ap + 0x10, definition.value() + 2), "ap-bad-animation");
}

TEST_F(Damage, ALinkToNoSlotIsCorruption) {
  EXPECT_EQ(after_storing(child + 0x20, 0x1234), "corruption");
}

TEST_F(Damage, AWrongParentIsCorruption) {
  EXPECT_EQ(after_storing(child + 0x14, 5), "corruption");
}

TEST_F(Damage, TheWildCursorOfAWaitingProcIsCorruption) {
  EXPECT_EQ(after_storing(child + 0x04, 0x0F000000), "corruption");
}

}  // namespace
}  // namespace procscope::test
