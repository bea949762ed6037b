// APs: sprite animations, with the layout, names and timing that the GBA games give them.
#pragma once

#include "engine/proc.h"

struct Ap {
  const u16* definition;
  const u16* frame_table;
  const u16* animation;
  const u16* cursor;
  const u16* parts;
  const u16* rot_scale;
  s16 timer;
  u16 step;
  u16 accumulator;
  u16 layer;
  u8 graphics_dirty;
  u8 first_affine;
  u16 tile_base;
  const u32* graphics;
};
_Static_assert(sizeof(struct Ap) == 0x28, "the retail slot");

enum { AP_COUNT = 20, AP_NORMAL_STEP = 0x100, AP_HAS_ROT_SCALE = 0x8000 };
/// What an entry with no duration means, by its second word.
enum { AP_STOP = 0, AP_FREE = 1, AP_LOOP = 0xFFFF };

extern struct Ap sAPArray[AP_COUNT];
extern const struct ProcCmd ProcScr_ApProc[];

void AP_ClearAll(void);
/// Returns null if every slot is taken.
struct Ap* AP_Create(const void* definition, int layer);
void AP_Delete(struct Ap* ap);
/// Draws and then advances. Returns false once the animation has stopped or the slot is free.
bool AP_Update(struct Ap* ap, int x, int y);
void AP_Display(struct Ap* ap, int x, int y);
bool AP_ExecFrame(struct Ap* ap);
/// Nothing checks `index`.
void AP_SwitchAnimation(struct Ap* ap, int index);
void AP_SetDefinition(struct Ap* ap, const void* definition);

/// An AP with a proc in tree 3 that draws it. Each goes when the other does.
struct Proc* APProc_Create(const void* definition, int x, int y, int tile_base, int animation,
                           int layer);
/// A `tile_base` of -1 keeps the one that it has.
void APProc_SetParameters(struct Proc* proc, int x, int y, int tile_base);
