#include "engine/ap.h"

#include "system/recorder.h"
#include "system/sprites.h"

PLACED(".aps") struct Ap sAPArray[AP_COUNT];

/// 4096 sin, over the first quarter of a turn of 256.
static const s16 kQuarterSine[] = {
    0,    100,  200,  301,  401,  501,  601,  700,  799,  897,  995,  1092, 1189,
    1284, 1379, 1474, 1567, 1659, 1751, 1841, 1930, 2018, 2105, 2191, 2275, 2358,
    2439, 2519, 2598, 2675, 2750, 2824, 2896, 2966, 3034, 3101, 3166, 3229, 3289,
    3348, 3405, 3460, 3513, 3563, 3612, 3658, 3702, 3744, 3784, 3821, 3856, 3889,
    3919, 3947, 3973, 3996, 4017, 4035, 4051, 4065, 4076, 4084, 4091, 4094, 4096,
};

static int Sine(int angle) {
  const int within_half = angle & 127;
  const int size = kQuarterSine[within_half <= 64 ? within_half : 128 - within_half];
  return angle & 128 ? -size : size;
}

/// Follows the byte offset in `table[index]`, which counts from the table.
static const u16* Lookup(const u16* table, int index) { return table + table[index] / 2; }

static bool IsLive(const struct Ap* ap) { return ap != NULL && ap->definition != NULL; }

static void ShowFrame(struct Ap* ap, int index) {
  const u16* frame = Lookup(ap->frame_table, index);
  const bool has_rot_scale = frame[0] & AP_HAS_ROT_SCALE;
  ap->rot_scale = has_rot_scale ? frame : NULL;
  ap->parts = has_rot_scale ? frame + 1 + 3 * (frame[0] & ~AP_HAS_ROT_SCALE) : frame;
  ap->graphics_dirty = true;
}

/// The first entry of an animation is always timed at the normal step.
static void BeginAnimation(struct Ap* ap, int index) {
  const u16 step = ap->step;
  ap->animation = Lookup(Lookup(ap->definition, 1), index);
  ap->cursor = ap->animation;
  ap->timer = 0;
  ap->step = AP_NORMAL_STEP;
  AP_ExecFrame(ap);
  ap->step = step;
}

static void LoadDefinition(struct Ap* ap, const u16* definition) {
  ap->definition = definition;
  ap->frame_table = Lookup(definition, 0);
  BeginAnimation(ap, 0);
}

static void Free(struct Ap* ap) {
  HOLD_INTERRUPTS();
  Record_Add(RECORD_AP_END, ap - sAPArray, 0, ap->definition);
  ap->definition = NULL;
  ALLOW_INTERRUPTS();
}

void AP_ClearAll_Body(void) {
  for (struct Ap* ap = sAPArray; ap < sAPArray + AP_COUNT; ++ap) ap->definition = NULL;
}

struct Ap* AP_Create_Body(const void* definition, int layer) {
  struct Ap* ap = sAPArray;
  while (ap->definition != NULL) {
    if (++ap == sAPArray + AP_COUNT) return NULL;
  }
  ap->step = AP_NORMAL_STEP;
  ap->accumulator = 0;
  ap->layer = (u16)layer;
  ap->first_affine = 0;
  ap->tile_base = 0;
  ap->graphics = NULL;
  HOLD_INTERRUPTS();
  Record_Add(RECORD_AP_START, ap - sAPArray, 0, definition);
  LoadDefinition(ap, definition);
  ALLOW_INTERRUPTS();
  return ap;
}

void AP_Delete_Body(struct Ap* ap) {
  if (IsLive(ap)) Free(ap);
}

void AP_SwitchAnimation_Body(struct Ap* ap, int index) {
  if (IsLive(ap)) BeginAnimation(ap, index);
}

void AP_SetDefinition_Body(struct Ap* ap, const void* definition) {
  if (IsLive(ap)) LoadDefinition(ap, definition);
}

bool AP_ExecFrame_Body(struct Ap* ap) {
  if (!IsLive(ap)) return false;
  if (ap->timer != 0) {
    if (ap->step == 0 || --ap->timer != 0) return true;
    ap->cursor += 2;
  }
  for (;;) {
    const u16 duration = ap->cursor[0];
    const u16 frame = ap->cursor[1];
    if (duration != 0) {
      const u16 total = (u16)(ap->accumulator + duration * ap->step);
      ap->timer = (s16)(total >> 8);
      ap->accumulator = total & 0xFF;
      if (ap->timer != 0) {
        ShowFrame(ap, frame);
        return true;
      }
    } else if (frame == AP_STOP || frame == AP_FREE) {
      if (frame == AP_FREE) Free(ap);
      return false;
    }
    ap->cursor = duration == 0 && frame == AP_LOOP ? ap->animation : ap->cursor + 2;
  }
}

static void AP_QueueObjRotScale(const struct Ap* ap) {
  const int count = ap->rot_scale[0] & ~AP_HAS_ROT_SCALE;
  const s16* entry = (const s16*)ap->rot_scale + 1;
  for (int i = 0; i < count; ++i, entry += 3) {
    const int sine = Sine(entry[0]) * 16;
    const int cosine = Sine(entry[0] + 64) * 16;
    Sprites_SetMatrix(ap->first_affine + i,
                      cosine / entry[1],
                      -sine / entry[2],
                      sine / entry[1],
                      cosine / entry[2]);
  }
}

/// Copies each part's tiles from the sheet to the AP's own, side by side.
static void AP_QueueObjGraphics(struct Ap* ap) {
  const int count = ap->parts[0] & 0xF;
  const u16* part = ap->parts + 1;
  const u16* source = part + 3 * count;
  int target = ap->tile_base & TILE_MASK;
  for (int i = 0; i < count; ++i, part += 3) {
    target +=
        Sprites_StreamTiles(ap->graphics + (source[i] & TILE_MASK) * TILE_WORDS, target, part);
  }
  ap->graphics_dirty = false;
}

void AP_Display_Body(struct Ap* ap, int x, int y) {
  if (!IsLive(ap)) return;
  if (ap->rot_scale != NULL) {
    AP_QueueObjRotScale(ap);
    x |= ap->first_affine << 9;
  }
  Sprites_Put(ap->layer, x, y, ap->parts, ap->tile_base);
  if (ap->graphics != NULL && ap->graphics_dirty) AP_QueueObjGraphics(ap);
}

bool AP_Update_Body(struct Ap* ap, int x, int y) {
  if (!IsLive(ap)) return false;
  AP_Display(ap, x, y);
  return AP_ExecFrame(ap);
}

static void APProc_OnUpdate(struct Proc* proc) {
  struct Ap* ap = proc->ap_proc.ap;
  if (!AP_Update(ap, proc->ap_proc.x, proc->ap_proc.y) && !IsLive(ap)) Proc_End(proc);
}

static void APProc_OnEnd(struct Proc* proc) { AP_Delete(proc->ap_proc.ap); }

PLACED(".ap_proc")
const struct ProcCmd ProcScr_ApProc[] = {
    PROC_SET_END_CB(APProc_OnEnd),
    PROC_REPEAT(APProc_OnUpdate),
    PROC_END,
};

struct Proc* APProc_Create_Body(const void* definition, int x, int y, int tile_base, int animation,
                                int layer) {
  struct Ap* ap = AP_Create(definition, layer);
  AP_SwitchAnimation(ap, animation);
  struct Proc* proc = Proc_Start(ProcScr_ApProc, PROC_TREE(3));
  proc->ap_proc.ap = ap;
  APProc_SetParameters(proc, x, y, tile_base);
  return proc;
}

void APProc_SetParameters_Body(struct Proc* proc, int x, int y, int tile_base) {
  proc->ap_proc.x = x;
  proc->ap_proc.y = y;
  if (tile_base != -1 && proc->ap_proc.ap != NULL) proc->ap_proc.ap->tile_base = (u16)tile_base;
}
