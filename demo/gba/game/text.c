#include "game/text.h"

#include "game/art.h"

enum { GLYPH_TILE = 128, CORNER_TILE = 224, TOP_TILE, SIDE_TILE };
enum { PALETTE = 1 << 12, FLIP_X = 1 << 10, FLIP_Y = 1 << 11 };
enum { PAPER = 1, INK, GOLD, OUTLINE, HEART };

/// A character, and then its six rows of five pixels as digits in base 32.
static const char kGlyphs[][8] = {
    "AEHHVHH", "BUHUHHU", "CFGGGGF", "DUHHHHU", "EVGUGGV", "FVGUGGG", "GFGGJHF", "HHHVHHH",
    "IE4444E", "J7222IC", "KHISIHH", "LGGGGGV", "MHRLHHH", "NHPLJHH", "OEHHHHE", "PUHHUGG",
    "QEHHLID", "RUHHUIH", "SFGE11U", "TV44444", "UHHHHHE", "VHHHHA4", "WHHHLRH", "XHA44AH",
    "YHHA444", "ZV248GV", "0EJLLPE", "14C444E", "2EH168V", "3U1E11U", "426AIV2", "5VGU11U",
    "6EGUHHE", "7V12444", "8EHEHHE", "9EHHF1E", ">8CEEC8", "*AVVVE4", "-000400", " 000000",
};

static const char kBorder[3][64] = {
    "..444444"
    ".4333333"
    "43344444"
    "43411111"
    "43411111"
    "43411111"
    "43411111"
    "43411111",

    "44444444"
    "33333333"
    "44444444"
    "11111111"
    "11111111"
    "11111111"
    "11111111"
    "11111111",

    "43411111"
    "43411111"
    "43411111"
    "43411111"
    "43411111"
    "43411111"
    "43411111"
    "43411111",
};

static void LoadGlyph(const char* glyph) {
  u32* rows = BG_TILES + (GLYPH_TILE + glyph[0]) * TILE_WORDS;
  const u32 ink = glyph[0] == '*' ? HEART : glyph[0] == '>' ? GOLD : INK;
  for (int y = 0; y < 8; ++y) {
    const int bits = y >= 1 && y <= 6 ? Art_Digit(glyph[y]) : 0;
    u32 row = PAPER * 0x11111111U;
    for (int x = 0; x < 5; ++x) {
      if (bits & 16 >> x) row += (ink - PAPER) << 4 * (x + 1);
    }
    rows[y] = row;
  }
}

void Text_Load(void) {
  for (int i = 0; i < COUNT_OF(kGlyphs); ++i) LoadGlyph(kGlyphs[i]);
  for (int i = 0; i < COUNT_OF(kBorder); ++i) {
    Art_PackTile(kBorder[i], 8, BG_TILES + (CORNER_TILE + i) * TILE_WORDS);
  }
}

static void Fill(int left, int top, int width, int height, int entry) {
  for (int y = top; y < top + height; ++y) {
    for (int x = left; x < left + width; ++x) SCREEN(BG_TEXT)[y * 32 + x] = (u16)(entry | PALETTE);
  }
}

void Text_DrawWindow(int left, int top, int width, int height) {
  const int right = left + width - 1;
  const int bottom = top + height - 1;
  Fill(left + 1, top + 1, width - 2, height - 2, GLYPH_TILE + ' ');
  Fill(left + 1, top, width - 2, 1, TOP_TILE);
  Fill(left + 1, bottom, width - 2, 1, TOP_TILE | FLIP_Y);
  Fill(left, top + 1, 1, height - 2, SIDE_TILE);
  Fill(right, top + 1, 1, height - 2, SIDE_TILE | FLIP_X);
  Fill(left, top, 1, 1, CORNER_TILE);
  Fill(right, top, 1, 1, CORNER_TILE | FLIP_X);
  Fill(left, bottom, 1, 1, CORNER_TILE | FLIP_Y);
  Fill(right, bottom, 1, 1, CORNER_TILE | FLIP_X | FLIP_Y);
}

void Text_DrawBar(int top) {
  Fill(0, top, TEXT_COLUMNS, 1, TOP_TILE);
  Fill(0, top + 1, TEXT_COLUMNS, 1, GLYPH_TILE + ' ');
}

void Text_Clear(int left, int top, int width, int height) { Fill(left, top, width, height, 0); }

void Text_Print(int x, int y, const char* text) {
  for (; *text != '\0'; ++text) Fill(x++, y, 1, 1, GLYPH_TILE + *text);
}

void Text_PrintNumber(int right, int y, int number) {
  do {
    Fill(right--, y, 1, 1, GLYPH_TILE + '0' + number % 10);
    number /= 10;
  } while (number > 0);
}
