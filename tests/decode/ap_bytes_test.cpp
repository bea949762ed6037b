// Every address and offset here is typed from the engine's documentation, not taken from a profile.

#include <gtest/gtest.h>

#include "decode/discovery.h"
#include "decode/profile_file.h"
#include "decode/sprite_sheet.h"
#include "tests/support/error_of.h"
#include "tests/support/fake_guest.h"

namespace procscope {
namespace {

// clang-format off
/// At 0x08100000.
const Bytes kWalkerDefinition = {
    0x04, 0x00, 0x08, 0x00,                          // 00: the two tables
    0x08, 0x00, 0x12, 0x00,                          // 04: frames, at 0C and 16
    0x18, 0x00, 0x20, 0x00,                          // 08: animations, at 20 and 28
    0x01, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,  // 0C: one part, 8x8 at (0, 0),
    0x00, 0x00,                                      //     from tile 0 of the sheet
    0x01, 0x00, 0xF0, 0x00, 0xF8, 0x41, 0x00, 0x00,  // 16: one part, 16x16 at (-8, -16),
    0x01, 0x00,                                      //     from tile 1
    0x05, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,  // 20: frame 0, and stop
    0x03, 0x00, 0x00, 0x00, 0x09, 0x00, 0x01, 0x00,  // 28: frames 0 and 1,
    0x00, 0x00, 0xFF, 0xFF,                          //     and loop
};
/// Slot 2 of FE8U's array, at 0x03000158.
const Bytes kWalkerSlot = {
    0x00, 0x00, 0x10, 0x08,  // 00: definition
    0x04, 0x00, 0x10, 0x08,  // 04: frame table
    0x28, 0x00, 0x10, 0x08,  // 08: animation start
    0x2C, 0x00, 0x10, 0x08,  // 0C: cursor
    0x16, 0x00, 0x10, 0x08,  // 10: parts
    0x00, 0x00, 0x00, 0x00,  // 14: no rot/scale block
    0x07, 0x00, 0x40, 0x01,  // 18: timer, step
    0xC0, 0x00, 0x0A, 0x00,  // 1C: accumulator, layer
    0x01, 0x05, 0x80, 0xC8,  // 20: dirty, first affine slot, tile base with palette 12
    0x00, 0x00, 0x01, 0x02,  // 24: graphics sheet
};
// clang-format on

class ApBytes : public testing::Test {
 protected:
  /// Tile n of the sheet is all colour n + 1, and colour n of palette 12 has n as its red.
  static Memory typed_memory(std::uint32_t sheet_tiles) {
    Bytes sheet;
    for (std::uint32_t tile = 0; tile < sheet_tiles; ++tile) {
      sheet.insert(sheet.end(), 32, static_cast<std::uint8_t>((tile + 1) * 0x11));
    }
    Bytes palettes(512);
    for (std::uint8_t colour = 0; colour < 16; ++colour) palettes[0x180 + 2U * colour] = colour;
    return {
        std::endian::little,
        {Region::owning(Address(0x08100000), kWalkerDefinition),
         Region::owning(Address(0x03000158), kWalkerSlot),
         Region::owning(Address(0x02010000), sheet), Region::owning(Address(0x05000200), palettes),
         Region::owning(Address(0x06010000), Bytes(0x8000))}};
  }

  const Memory memory = typed_memory(5);
  const Profile profile = builtin_profile("FE8U");
  const SymbolTable symbols{};
  const Ap ap = decode_ap({memory, profile, symbols}, 2).value();
  const ApDefinition definition = decode_ap_definition(memory, Address(0x08100000)).value();
};

TEST_F(ApBytes, EveryFieldOfASlotIsReadFromItsPlace) {
  EXPECT_EQ(ap.definition, Address(0x08100000));
  EXPECT_EQ(ap.frame_table, Address(0x08100004));
  EXPECT_EQ(ap.cursor, Address(0x0810002C));
  EXPECT_EQ(ap.animation, 1U);
  EXPECT_EQ(ap.frame, 1U);
  EXPECT_FALSE(ap.rot_scale);
  EXPECT_EQ(ap.timer, 7);
  EXPECT_EQ(ap.step, 0x140);
  EXPECT_EQ(ap.accumulator, 0xC0);
  EXPECT_EQ(ap.layer, 10);
  EXPECT_TRUE(ap.graphics_dirty);
  EXPECT_EQ(ap.first_affine, 5);
  EXPECT_EQ(ap.tile_base, 0xC880);
  EXPECT_EQ(ap.graphics, Address(0x02010000));
}

TEST_F(ApBytes, AStreamedPartIsConsecutiveTilesOfTheSheet) {
  const SpriteImage image = draw_ap(memory, ap).value();
  EXPECT_EQ(image.bounds, (Rect{-8, -16, 16, 16}));
  EXPECT_EQ(image.at(-8, -16), 0xFF000010);
  EXPECT_EQ(image.at(0, -16), 0xFF000018);
  EXPECT_EQ(image.at(-8, -8), 0xFF000021);
  EXPECT_EQ(image.at(7, -1), 0xFF000029);
}

TEST_F(ApBytes, IndexedFramesAreSideBySideInTheirOwnPaletteAndNeverFlipped) {
  Ap flipped = ap;
  flipped.position = {0x1000, 0};
  const IndexedImage image = draw_indexed_frames(memory, definition, flipped);
  ASSERT_EQ(std::pair(image.width, image.height), std::pair(32U, 24U));
  ASSERT_EQ(image.palette.size(), 16U);
  EXPECT_EQ(image.palette[5], 0xFF000029);
  Bytes tiles;
  for (std::size_t i = 0; i < 12; ++i) tiles.push_back(image.indices[i / 4 * 8 * 32 + i % 4 * 8]);
  EXPECT_EQ(tiles, (Bytes{0, 0, 2, 3, 0, 0, 4, 5, 0, 1, 0, 0}));
}

TEST_F(ApBytes, PartsInSeveralPalettesGiveAll256Colours) {
  ApDefinition mixed = definition;
  mixed.frames[0].value().parts[0].attributes[2] = 0x1000;
  const IndexedImage image = draw_indexed_frames(memory, mixed, ap);
  EXPECT_EQ(image.palette.size(), 256U);
  EXPECT_EQ(image.indices[16 * 32 + 8], 0xD1);
  EXPECT_EQ(image.indices[16], 0xC2);
}

TEST_F(ApBytes, IndexedFramesWithATileThatCannotBeReadAreRefused) {
  EXPECT_NE(test::error_of([&] {
              draw_indexed_frames(typed_memory(4), definition, ap);
            }).find("cannot be read"),
            std::string::npos);
}

TEST(ApArray, OnePlausibleSlotAmongOtherDataIsNoArray) {
  test::FakeGuest game;
  game.profile.set(Site::ApArray, {}, Origin::Unknown);
  const Address definition = game.halfwords({4, 6, 4, 4, 0, 1, 0});
  const Address slot(0x03001000);
  game.put(slot, definition.value());
  game.put(slot + 4, definition.value() + 4);
  game.put(slot + 8, definition.value() + 10);
  game.put(slot + 12, definition.value() + 10);
  EXPECT_EQ(discover(game.memory, game.profile).value().at(Site::ApArray), slot);
  game.put(slot + 19 * 0x28, 7);
  EXPECT_FALSE(discover(game.memory, game.profile).value().at(Site::ApArray));
}

}  // namespace
}  // namespace procscope
