#include "game/art.h"

#include "game/pictures.h"

enum { FIRST_TERRAIN_TILE = 4, ROW_WORDS = SHEET_WIDTH * TILE_WORDS, WAIST = 11 };

/// Unlike VRAM, a sheet has no rows of 32: the four tiles of a frame follow one another.
enum { FRAME_ROW_WORDS = 2 * TILE_WORDS, FRAME_WORDS = 2 * FRAME_ROW_WORDS };

static u32 sUnitSheet[COUNT_OF(kUnits)][2 * FRAME_WORDS];
static u8 sFirstTileOf[128];

void Art_PackTile(const char* pixels, int stride, u32* tile) {
  for (int y = 0; y < 8; ++y, pixels += stride) {
    u32 row = 0;
    for (int x = 7; x >= 0; --x) row = row << 4 | (u32)Art_Digit(pixels[x]);
    tile[y] = row;
  }
}

/// The lower two tiles go `lower` words after the upper two.
static void PackPicture(const char* picture, u32* tiles, int lower) {
  for (int quarter = 0; quarter < 4; ++quarter) {
    const int x = quarter & 1;
    const int y = quarter >> 1;
    Art_PackTile(
        picture + 8 * (y * PICTURE_SIZE + x), PICTURE_SIZE, tiles + y * lower + x * TILE_WORDS);
  }
}

/// Makes the frame after the one at `tiles`, by lowering all above the waist a pixel.
static void AddCrouch(u32* tiles) {
  for (u32* column = tiles; column < tiles + 2 * TILE_WORDS; column += TILE_WORDS) {
    for (int y = 1; y < PICTURE_SIZE; ++y) {
      const int from = y <= WAIST ? y - 1 : y;
      column[FRAME_WORDS + y / 8 * FRAME_ROW_WORDS + y % 8] =
          column[from / 8 * FRAME_ROW_WORDS + from % 8];
    }
  }
}

static void LoadColours(volatile u16* palette, const u16* colours, int count) {
  for (int i = 0; i < count; ++i) palette[i] = colours[i];
}

void Art_Load(void) {
  REG_DISPCNT = 0;
  for (int i = 0; i < COUNT_OF(kTerrain); ++i) {
    const int tile = FIRST_TERRAIN_TILE + 4 * i;
    sFirstTileOf[(int)TERRAIN_LETTERS[i]] = (u8)tile;
    PackPicture(kTerrain[i], BG_TILES + tile * TILE_WORDS, 2 * TILE_WORDS);
  }
  for (int i = 0; i < COUNT_OF(kEffects); ++i) {
    PackPicture(kEffects[i], OBJ_TILES + 2 * i * TILE_WORDS, ROW_WORDS);
  }
  for (int i = 0; i < COUNT_OF(kUnits); ++i) {
    PackPicture(kUnits[i], sUnitSheet[i], FRAME_ROW_WORDS);
    AddCrouch(sUnitSheet[i]);
  }
  for (int bg = BG_TEXT; bg <= BG_TERRAIN; ++bg) REG_BGCNT(bg) = (u16)((28 + bg) << 8 | bg);

  REG_BLDCNT = 0x00FF;  // Black, until the first fade.
  REG_BLDY = 16;
  LoadColours(BG_PALETTE, kTerrainPalette, COUNT_OF(kTerrainPalette));
  LoadColours(BG_PALETTE + 16, kTextPalette, COUNT_OF(kTextPalette));
  LoadColours(OBJ_PALETTE, kSpritePalette, COUNT_OF(kSpritePalette));
  LoadColours(OBJ_PALETTE + 16, kSpritePalette, COUNT_OF(kSpritePalette));
  LoadColours(OBJ_PALETTE + 16 + TEAM_COLOUR, kRedColours, COUNT_OF(kRedColours));
  Sprites_Finish();
}

void Art_PutCell(int bg, int x, int y, char letter) {
  volatile u16* entry = SCREEN(bg) + 2 * (y * 32 + x);
  const u16 tile = sFirstTileOf[(int)letter];
  entry[0] = tile;
  entry[1] = tile + 1;
  entry[32] = tile + 2;
  entry[33] = tile + 3;
}

const u32* Art_UnitSheet(int class) { return sUnitSheet[class]; }

void Art_CycleWater(int phase) {
  // The first colour is the river's body, and the other two change places.
  for (int i = 1; i < WATER_COLOURS; ++i) {
    BG_PALETTE[WATER_COLOUR + i] = kTerrainPalette[WATER_COLOUR + 1 + ((phase / 2 + i) & 1)];
  }
}
