#include "decode/ap.h"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>

#include "decode/disassembly.h"
#include "decode/sprite_sheet.h"
#include "guest/error.h"
#include "tests/decode/sample_aps.h"

namespace procscope {
namespace {

using test::FakeGuest;
using test::kTablesApart;
using test::kTablesTogether;
using test::use_ap_slot;

TEST(ApDefinition, TablesThatLieTogetherEndAtTheFirstFrame) {
  FakeGuest game;
  const Address at = game.halfwords(kTablesTogether);
  const auto tables = decode_ap_tables(game.memory, at);
  ASSERT_TRUE(tables);
  EXPECT_EQ(tables->frames, (std::vector{at + 12, at + 20}));
  EXPECT_EQ(tables->animations, (std::vector{at + 36, at + 48}));
}

TEST(ApDefinition, FramesBetweenTheTablesAreNotTakenForEntries) {
  FakeGuest game;
  const Address at = game.halfwords(kTablesApart);
  const auto tables = decode_ap_tables(game.memory, at);
  ASSERT_TRUE(tables);
  EXPECT_EQ(tables->frames, (std::vector{at + 10, at + 18, at + 26}));
  EXPECT_EQ(tables->animations, (std::vector{at + 36}));
}

TEST(ApDefinition, ZeroesAndAddressesOutsideMemoryAreNotDefinitions) {
  FakeGuest game;
  EXPECT_FALSE(decode_ap_tables(game.memory, game.halfwords({0, 0, 0, 0})));
  EXPECT_FALSE(decode_ap_tables(game.memory, Address(0x0F000000)));
  EXPECT_FALSE(decode_ap_tables(game.memory, game.halfwords(kTablesApart) + 1));
}

TEST(ApDefinition, PartsFollowSixBytesForEachRotScaleEntry) {
  FakeGuest game;
  const auto frame = decode_ap_frame(game.memory, game.halfwords({0x8002, 64, 512, 128, 160, 384,
                                                                  256, 1, 0x43F0, 0x83F8, 0x2C05}));
  ASSERT_TRUE(frame);
  ASSERT_EQ(frame->rot_scales.size(), 2U);
  // As the games' own engine set them, in the vector "rot_scale".
  EXPECT_EQ(frame->rot_scales[0].matrix(), (std::array<std::int16_t, 4>{0, -512, 128, 0}));
  EXPECT_EQ(frame->rot_scales[1].matrix(), (std::array<std::int16_t, 4>{-120, 181, -120, -181}));
  ASSERT_EQ(frame->parts.size(), 1U);
  const ApPart& part = frame->parts[0];
  EXPECT_EQ(part_bounds(part), (Rect{-8, -16, 64, 32}));
  EXPECT_EQ(part.matrix(), 1U);
  EXPECT_EQ(std::tuple(part.tile(), part.priority(), part.palette()), std::tuple(5U, 3U, 2U));
}

TEST(ApDefinition, OnlyThreeEntriesWithNoDurationEndAnAnimation) {
  FakeGuest game;
  using enum ApAnimation::Ending;
  for (const auto& [code, ending] : {std::pair(0xFFFF, Loops), {0, Stops}, {1, Frees}}) {
    const ApAnimation animation = decode_ap_animation(
        game.memory, game.halfwords({2, 0, 0, 7, 3, 1, 0, static_cast<std::uint16_t>(code)}));
    EXPECT_EQ(animation.ending, ending);
    EXPECT_EQ(animation.entries.size(), 3U);
    EXPECT_EQ(animation.duration(), 5U);
  }
  EXPECT_EQ(decode_ap_animation(game.memory, Address(0x0F000000)).ending, Missing);
}

TEST(Ap, ASlotGivesEveryFieldAndItsIndices) {
  FakeGuest game;
  const Address definition = game.halfwords(kTablesTogether);
  const Address slot = use_ap_slot(game, 19, definition, 48, 48, 28);
  game.put(slot + 0x14, definition.value() + 20);
  game.put(slot + 0x18, 0x0040'0003);
  game.put(slot + 0x1C, 0x0005'0080);
  game.put(slot + 0x20, 0x2180'0701);
  game.put(slot + 0x24, 0x02001000);

  std::vector<std::string> damage;
  const std::vector<Ap> aps = decode_aps(game.guest(), damage);
  EXPECT_EQ(damage, std::vector<std::string>());
  ASSERT_EQ(aps.size(), 1U);
  const Ap& ap = aps[0];
  EXPECT_EQ(ap.address, Address(0x03000108 + 19 * 0x28));
  EXPECT_EQ(std::tuple(ap.animation, ap.animation_count, ap.frame, ap.frame_count),
            std::tuple(1U, 2U, 1U, 2U));
  EXPECT_EQ(std::tuple(ap.timer, ap.step, ap.accumulator, ap.layer), std::tuple(3, 0x40, 0x80, 5));
  EXPECT_EQ(std::tuple(ap.graphics_dirty, ap.first_affine, ap.tile_base, ap.graphics),
            std::tuple(true, 7, 0x2180, Address(0x02001000)));
}

TEST(Ap, FramesThatShareTheirDataAreToldApartByTheAnimation) {
  FakeGuest game;
  const Address definition = game.halfwords({4, 8, 6, 6, 10, 1, 0, 0, 0, 5, 1, 0, 0});
  use_ap_slot(game, 0, definition, 18, 18, 10);
  use_ap_slot(game, 1, definition, 18, 22, 10);
  EXPECT_EQ(decode_ap(game.guest(), 0)->frame, 1U);
  EXPECT_EQ(decode_ap(game.guest(), 1)->frame, 1U) << "once it has stopped";
}

TEST(Ap, PointersThatMatchNoEntryAreDamageAndGiveNoIndex) {
  FakeGuest game;
  const Address definition = game.halfwords(kTablesTogether);
  game.name(definition, "Ap_Dancer");
  use_ap_slot(game, 0, definition, 10, 10, 12);
  use_ap_slot(game, 1, Address(0x0F000000), 0, 0, 0);
  std::vector<std::string> damage;
  const std::vector<Ap> aps = decode_aps(game.guest(), damage);
  ASSERT_EQ(aps.size(), 2U);
  EXPECT_EQ(aps[0].animation, std::nullopt);
  ASSERT_EQ(damage.size(), 2U);
  EXPECT_TRUE(damage[0].ends_with("not among the 2 animations of Ap_Dancer.")) << damage[0];
  EXPECT_EQ(damage[1], "AP slot 1 points at 0x0F000000, which is not an AP definition.");
}

TEST(Ap, WithoutHooksAnOwnerIsTheApProcOrTheOnlyProcThatKeepsIt) {
  FakeGuest game;
  const Address definition = game.halfwords(kTablesTogether);
  const Address other_script = game.words({0, 0});
  const auto keep = [&](Address script, std::uint32_t offset, std::uint32_t slot) {
    const Address proc = game.start(script, Address(3));
    game.put(proc + offset, use_ap_slot(game, slot, definition, 36, 36, 12).value());
    return proc;
  };
  keep(other_script, 0x30, 0);
  const Address ap_proc = keep(Address(0x0859168C), 0x50, 0);
  game.put(ap_proc + 0x54, 0x11F8);
  game.put(ap_proc + 0x58, 40);
  const Address unit = keep(other_script, 0x30, 1);
  keep(other_script, 0x30, 2);
  keep(other_script, 0x30, 2);

  std::vector<std::string> damage;
  const std::vector<Ap> aps = decode_aps(game.guest(), damage);
  ASSERT_EQ(aps.size(), 3U);
  EXPECT_EQ(aps[0].owner, ap_proc);
  EXPECT_EQ(std::pair(aps[0].position->screen_x(), aps[0].position->screen_y()), std::pair(-8, 40));
  EXPECT_EQ(aps[1].owner, unit);
  EXPECT_FALSE(aps[1].position);
  EXPECT_EQ(aps[2].owner, Address());
}

RC_GTEST_PROP(Ap, AnyDamageToADefinitionIsDecodedDrawnAndDisassembledWithinBounds, ()) {
  FakeGuest game;
  std::vector<std::uint16_t> words = *rc::gen::element(kTablesTogether, kTablesApart);
  const auto word = rc::gen::oneOf(rc::gen::inRange<std::uint16_t>(0, 64),
                                   rc::gen::resize(100, rc::gen::arbitrary<std::uint16_t>()));
  for (int i = *rc::gen::inRange(1, 8); i > 0; --i) {
    words[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, words.size()))] = *word;
  }
  // At the very end of RAM, so that a read past it is a read past the array.
  const Address at = Address(0x02040000) - static_cast<std::uint32_t>(words.size() * 2);
  for (std::uint32_t i = 0; i < words.size(); ++i) game.put(at + 2 * i, words[i], 2);
  const Address slot = use_ap_slot(game, 0, at, *word, *word, *word);
  game.put(slot + 0x22, *word, 2);
  game.put(slot + 0x24, *rc::gen::element(0U, 0x0203FF00U, 0xFFFFFFF0U));

  const Ap ap = decode_ap(game.guest(), 0).value();
  if (ap.frame) RC_ASSERT(*ap.frame < ap.frame_count);
  if (ap.animation) RC_ASSERT(*ap.animation < ap.animation_count);
  const auto definition = decode_ap_definition(game.memory, at);
  if (!definition) {
    RC_ASSERT_THROWS_AS(disassemble_ap(game.guest(), at, Syntax::C), Error);
    return;
  }
  const Rect bounds = definition_bounds(*definition, &ap);
  for (const auto& frame : definition->frames) {
    const Rect own = frame ? draw_frame(game.memory, *frame, &ap).bounds : bounds;
    RC_ASSERT(bounds.with(own) == bounds);
  }

  // Whatever it takes them for, the numbers that it prints are those in memory.
  const auto printed = test::numbers_in(disassemble_ap(game.guest(), at, Syntax::C).text);
  RC_ASSERT(printed.size() >= 2U);
  RC_ASSERT(printed.size() <= words.size());
  RC_ASSERT(std::equal(printed.begin(), printed.end(), words.begin()));
}

}  // namespace
}  // namespace procscope
