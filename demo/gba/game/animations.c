// A definition is a run of u16s that holds byte offsets into itself. Each is a struct here, so that
// the compiler works those out.
#include "game/animations.h"

#include "engine/ap.h"
#include "game/art.h"

#define TABLES \
  { offsetof(DEFINITION, frames), offsetof(DEFINITION, animations) }
#define FRAME(member) (offsetof(DEFINITION, member) - offsetof(DEFINITION, frames))
#define ANIMATION(member) (offsetof(DEFINITION, member) - offsetof(DEFINITION, animations))
#define PART(x, y, x_flags, tile) (y) & 0xFF, ((x)&0x1FF) | (x_flags), (tile)

// clang-format off

/// Streamed: after its one part, each frame names a tile of the sheet.
#define DEFINITION struct UnitDefinition
DEFINITION {
  u16 tables[2], frames[3], animations[UNIT_ANIMATIONS];
  u16 stand[5], crouch[5], hop[5];
  u16 idle[6], walk[10], strike[8];
};
const DEFINITION Ap_Unit = {
  TABLES,
  {FRAME(stand), FRAME(crouch), FRAME(hop)},
  {ANIMATION(idle), ANIMATION(walk), ANIMATION(strike)},
  {1, PART(0, -1, OBJ_16X16, 0), 0},
  {1, PART(0, -1, OBJ_16X16, 0), 4},
  {1, PART(0, -3, OBJ_16X16, 0), 0},
  {24, 0,  20, 1,  0, AP_LOOP},
  {4, 0,  9, 2,  7, 0,  9, 1,  0, AP_LOOP},
  {2, 1,  6, 2,  4, 0,  0, AP_STOP},
};
#undef DEFINITION

/// One tile, flipped four ways.
#define CORNERS(reach) {4,                                               \
    PART(-(reach), -(reach), 0, TILE_CORNER),                            \
    PART((reach) - 8, -(reach), OBJ_FLIP_X, TILE_CORNER),                \
    PART(-(reach), (reach) - 8, OBJ_FLIP_Y, TILE_CORNER),                \
    PART((reach) - 8, (reach) - 8, OBJ_FLIP_X | OBJ_FLIP_Y, TILE_CORNER)}
#define DEFINITION struct CursorDefinition
DEFINITION {
  u16 tables[2], frames[3], animations[1];
  u16 tight[13], middle[13], wide[13];
  u16 pulse[10];
};
const DEFINITION Ap_Cursor = {
  TABLES,
  {FRAME(tight), FRAME(middle), FRAME(wide)},
  {ANIMATION(pulse)},
  CORNERS(9), CORNERS(10), CORNERS(11),
  {16, 0,  3, 1,  8, 2,  3, 1,  0, AP_LOOP},
};
#undef DEFINITION

#define GLINT(size) {1, PART(-3, -3, 0, TILE_GLINT + (size))}
#define RING(reach, size) {4,                                  \
    PART(-3 - (reach), -3, 0, TILE_GLINT + (size)),            \
    PART(-3 + (reach), -3, 0, TILE_GLINT + (size)),            \
    PART(-3, -3 - (reach), 0, TILE_GLINT + (size)),            \
    PART(-3, -3 + (reach), 0, TILE_GLINT + (size))}
#define DEFINITION struct SparkleDefinition
DEFINITION {
  u16 tables[2], frames[6], animations[2];
  u16 small[4], middle[4], large[4], near[13], far[13], farthest[13];
  u16 glint[12], burst[10];
};
const DEFINITION Ap_Sparkle = {
  TABLES,
  {FRAME(small), FRAME(middle), FRAME(large), FRAME(near), FRAME(far), FRAME(farthest)},
  {ANIMATION(glint), ANIMATION(burst)},
  GLINT(0), GLINT(1), GLINT(2), RING(4, 2), RING(8, 1), RING(11, 0),
  {7, 0,  6, 1,  5, 2,  6, 1,  7, 0,  0, AP_FREE},
  {4, 2,  6, 3,  6, 4,  6, 5,  0, AP_FREE},
};
#undef DEFINITION

/// The scales are 8.8, and a doubled sprite has its centre 16 pixels in.
#define STAR(angle, scale) {AP_HAS_ROT_SCALE | 1, (angle), (scale), (scale), \
    1, OBJ_AFFINE | OBJ_DOUBLE | PART(-16, -16, OBJ_16X16, TILE_STAR)}
#define DEFINITION struct StarDefinition
DEFINITION {
  u16 tables[2], frames[7], animations[2];
  u16 turned[4][8], grown[3][8];
  u16 spin[10], burst[10];
};
const DEFINITION Ap_Star = {
  TABLES,
  {FRAME(turned[0]), FRAME(turned[1]), FRAME(turned[2]), FRAME(turned[3]),
   FRAME(grown[0]), FRAME(grown[1]), FRAME(grown[2])},
  {ANIMATION(spin), ANIMATION(burst)},
  {STAR(0, 0xD0), STAR(13, 0xD0), STAR(26, 0xD0), STAR(38, 0xD0)},
  {STAR(8, 0x90), STAR(24, 0x120), STAR(40, 0x1A0)},
  {8, 0,  8, 1,  8, 2,  8, 3,  0, AP_LOOP},
  {3, 4,  3, 5,  5, 6,  3, 4,  0, AP_FREE},
};
#undef DEFINITION

#define DEFINITION struct FlagDefinition
DEFINITION {
  u16 tables[2], frames[3], animations[1];
  u16 low[4], middle[4], high[4];
  u16 raise[8];
};
const DEFINITION Ap_Flag = {
  TABLES,
  {FRAME(low), FRAME(middle), FRAME(high)},
  {ANIMATION(raise)},
  {1, PART(0, 4, OBJ_16X16, TILE_FLAG)},
  {1, PART(0, 2, OBJ_16X16, TILE_FLAG)},
  {1, PART(0, 0, OBJ_16X16, TILE_FLAG)},
  {30, 0,  10, 1,  10, 2,  0, AP_STOP},
};
#undef DEFINITION

// clang-format on
