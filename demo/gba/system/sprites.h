// Collects a frame's sprites, for VBlank to hand to the hardware.
#pragma once

#include "system/hardware.h"

enum { TILE_MASK = 0x3FF, SPRITE_LAYERS = 4, SPRITE_COUNT = 128 };
/// Flags in attribute 0, which a y may carry too; and the same for attribute 1 and x.
enum { OBJ_AFFINE = 0x0100, OBJ_DOUBLE = 0x0200 };
enum { OBJ_FLIP_X = 0x1000, OBJ_FLIP_Y = 0x2000, OBJ_16X16 = 0x4000 };
#define OBJ_TILE(tile, priority, palette) ((tile) | (priority) << 10 | (palette) << 12)

struct Sprite {
  u16 attributes[3];
  /// Four sprites in a row hold one matrix.
  s16 matrix;
};
extern struct Sprite gOamBuffer[SPRITE_COUNT];

/// `parts` is a count and three attributes for each. Layer 0 is in front.
void Sprites_Put(int layer, int x, int y, const u16* parts, int tile_base);
void Sprites_SetMatrix(int index, int pa, int pb, int pc, int pd);
/// Copies the tiles of one part out of a sheet, and returns its width in tiles.
int Sprites_StreamTiles(const u32* source, int target_tile, const u16* part);
/// Turns all that was put since the last call into gOamBuffer, and returns how many sprites it is.
int Sprites_Finish(void);
void Sprites_Upload(void);
