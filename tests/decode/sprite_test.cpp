#include <gtest/gtest.h>

#include <algorithm>

#include "decode/sprite_sheet.h"
#include "guest/error.h"
#include "tests/decode/sample_aps.h"

namespace procscope {
namespace {

constexpr std::uint32_t kRed = 0xFF0000FF, kBlue = 0xFFFF0000;
constexpr Address kTiles{0x06010000}, kSheet{0x02001000};

class Sprite : public testing::Test {
 protected:
  /// Colours 1 and 2 are red and blue. Tile 1 has one red pixel, at (1, 0); tile 2 is all blue.
  Sprite() {
    game.put(Address(0x05000202), 0x001F, 2);
    game.put(Address(0x05000204), 0x7C00, 2);
    game.put(kTiles + 32, 0x10);
    for (std::uint32_t row = 0; row < 8; ++row) game.put(kTiles + 64 + row * 4, 0x22222222);
  }

  Ap showing(const std::vector<std::uint16_t>& frame, ApPosition position = {},
             std::uint32_t slot = 0) {
    return {.slot = slot, .parts = game.halfwords(frame), .position = position};
  }
  SpriteImage draw(const Ap& ap) const { return draw_ap(game.memory, ap).value(); }

  test::FakeGuest game;
};

TEST_F(Sprite, TheFirstPartIsInFrontUnlessAnotherHasALowerPriority) {
  EXPECT_EQ(draw(showing({2, 0, 0, 1, 0, 0, 2})).at(1, 0), kRed);
  EXPECT_EQ(draw(showing({2, 0, 0, 1, 0, 0, 2})).at(0, 0), kBlue);
  EXPECT_EQ(draw(showing({2, 0, 0, 0x401, 0, 0, 2})).at(1, 0), kBlue);
}

TEST_F(Sprite, StreamedTilesComeFromTheSheetAndAreMarkedUntilVramHasThem) {
  Ap ap = showing({1, 0, 0, 0, 3});
  ap.tile_base = 1;
  ap.graphics = kSheet;
  game.put(kSheet + 3 * 32, 0x02);
  EXPECT_EQ(draw(ap).at(0, 0), kBlue);
  EXPECT_EQ(draw(ap).at(1, 0), 0U);
  EXPECT_EQ(draw(ap).source, TileSource::Sheet);
  game.put(kTiles + 32, 0x02);
  EXPECT_EQ(draw(ap).source, TileSource::Vram);
}

TEST_F(Sprite, TilesThatNothingLocatesAreHatchedAndNotTakenFromVram) {
  Ap ap = showing({1, 0, 0, 0, 0});
  ap.tile_base = 2;
  ap.graphics = Address(0x0F000000);
  const ApFrame frame = decode_ap_frame(game.memory, game.halfwords({1, 0, 0, 2})).value();
  for (const SpriteImage& image : {draw(ap), draw_frame(game.memory, frame, nullptr)}) {
    EXPECT_EQ(image.source, TileSource::Unknown);
    EXPECT_EQ(image.bounds, (Rect{0, 0, 8, 8}));
    EXPECT_EQ(std::ranges::count(image.pixels, kBlue) + std::ranges::count(image.pixels, 0U), 0);
  }
}

TEST_F(Sprite, BoundsOnTheScreenHugThePixelsAndMayBeOffItsEdge) {
  EXPECT_EQ(screen_bounds(game.memory, showing({1, 0xFC, 0x1FC, 1}, {100, 50})),
            (Rect{97, 46, 1, 1}));
  EXPECT_EQ(screen_bounds(game.memory, showing({1, 0, 0, 2}, {0x1FD, 0xFE})), (Rect{-3, -2, 8, 8}));
  Ap undrawn = showing({1, 0, 0, 2});
  undrawn.position.reset();
  EXPECT_EQ(screen_bounds(game.memory, undrawn), std::nullopt);
}

TEST_F(Sprite, AClickFindsTheFrontPixelAndElseTheBoxAroundIt) {
  std::vector aps = {showing({1, 0, 0, 2}, {10, 10}, 0), showing({1, 0, 0, 2}, {14, 10}, 1),
                     showing({2, 0, 0, 2, 0, 40, 2}, {0, 12}, 2)};
  aps[0].layer = 3;
  aps[1].layer = 2;
  EXPECT_EQ(ap_at(game.memory, aps, 15, 12), 1U);
  EXPECT_EQ(ap_at(game.memory, aps, 11, 12), 0U);
  EXPECT_EQ(ap_at(game.memory, aps, 30, 12), 2U) << "between its two parts";
  EXPECT_EQ(ap_at(game.memory, aps, 30, 40), std::nullopt);
}

TEST_F(Sprite, ASheetHasAllFramesAndThenARowForEachAnimation) {
  const auto definition = decode_ap_definition(game.memory, game.halfwords(test::kTablesTogether));
  const Ap ap;
  const SpriteImage sheet = draw_sheet(game.memory, definition.value(), &ap);
  EXPECT_EQ(sheet.bounds, (Rect{0, 0, 2 * 12, 3 * 12}));
  EXPECT_EQ(std::ranges::count(sheet.pixels, kRed), 5);
  EXPECT_EQ(sheet.at(1, 0), kRed);
  EXPECT_EQ(sheet.at(1, 12), kRed);
  EXPECT_EQ(sheet.at(1, 24), 0U) << "the second animation begins with the other frame";
}

TEST_F(Sprite, ASheetOfNothingIsRefused) {
  const auto definition = decode_ap_definition(game.memory, game.halfwords({4, 6, 4, 4, 0, 0, 0}));
  EXPECT_THROW(draw_sheet(game.memory, definition.value(), nullptr), Error);
}

}  // namespace
}  // namespace procscope
