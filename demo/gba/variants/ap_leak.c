// A proc shows a star for a while, and ends without deleting its AP.
#include "game/animations.h"
#include "game/art.h"
#include "variants/bug.h"

static void Omen_Begin(struct Proc* proc) {
  proc->ap = AP_Create(&Ap_Star, LAYER_EFFECTS);
  proc->ap->tile_base = TILES_EFFECTS;
  proc->ap->first_affine = 2;
  proc->timer = BUG_DELAY;
}

static void Omen_Draw(struct Proc* proc) {
  AP_Update(proc->ap, SCREEN_WIDTH / 2, CELL);
  if (--proc->timer > 0) return;
  Bug_Record(proc);
  Proc_Break(proc);
}

static const struct ProcCmd ProcScr_Omen[] = {
    PROC_NAME("Omen"),
    PROC_CALL(Omen_Begin),
    PROC_REPEAT(Omen_Draw),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Omen, PROC_TREE(3)); }
