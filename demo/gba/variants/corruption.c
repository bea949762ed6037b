// A proc means to change its AP's tile base, and stores it over the AP's definition.
#include "game/animations.h"
#include "game/art.h"
#include "variants/bug.h"

static void Pennant_Begin(struct Proc* proc) {
  proc->ap = AP_Create(&Ap_Flag, LAYER_EFFECTS);
  proc->ap->tile_base = TILES_EFFECTS;
  proc->timer = BUG_DELAY;
}

static void Pennant_Draw(struct Proc* proc) {
  AP_Update(proc->ap, SCREEN_WIDTH / 2, CELL);
  if (--proc->timer != 0) return;
  Bug_Record(proc);
  proc->ap->definition = (const u16*)TILES_EFFECTS;
}

static const struct ProcCmd ProcScr_Pennant[] = {
    PROC_NAME("Pennant"),
    PROC_CALL(Pennant_Begin),
    PROC_REPEAT(Pennant_Draw),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Pennant, PROC_TREE(3)); }
