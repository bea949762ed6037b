// Turns the pictures, which are written as text, into tiles.
#pragma once

#include "system/sprites.h"

enum { BG_TEXT, BG_RANGE, BG_TERRAIN };
#define SCREEN(bg) ((volatile u16*)(0x0600E000 + 0x800 * (bg)))

/// Sprite tiles. The units' are streamed in by their APs.
enum { TILE_CORNER = 0, TILE_GLINT = 1, TILE_STAR = 4, TILE_FLAG = 6, FIRST_UNIT_TILE = 64 };
enum { TILES_EFFECTS = OBJ_TILE(0, 1, 0) };

/// The value of a digit in any base up to 36; a dot is 0.
static inline int Art_Digit(char digit) {
  return digit >= 'A' ? digit - 'A' + 10 : digit == '.' ? 0 : digit - '0';
}

void Art_Load(void);
/// Packs 8 by 8 digits, whose rows are `stride` apart.
void Art_PackTile(const char* pixels, int stride, u32* tile);
/// Draws the map's cell with the picture that `letter` stands for.
void Art_PutCell(int bg, int x, int y, char letter);
/// A class's frames: standing at tile 0, and crouching at tile 4.
const u32* Art_UnitSheet(int class);
void Art_CycleWater(int phase);
