// A shower of stars asks for more APs than there are.
#include "game/animations.h"
#include "game/art.h"
#include "variants/bug.h"

enum { STARS = 24 };

static void Shower_Begin(struct Proc* proc) {
  Bug_Record(proc);
  for (int i = 0; i < STARS; ++i) {
    struct Ap* ap = AP_Create(&Ap_Star, LAYER_EFFECTS);
    if (ap == NULL) return;
    ap->tile_base = TILES_EFFECTS;
  }
}

static void Shower_Finish(struct Proc* proc) {
  (void)proc;
  for (struct Ap* ap = sAPArray; ap < sAPArray + AP_COUNT; ++ap) {
    if (ap->definition == (const u16*)&Ap_Star && ap->layer == LAYER_EFFECTS) AP_Delete(ap);
  }
}

static const struct ProcCmd ProcScr_Shower[] = {
    PROC_NAME("Shower"),
    PROC_SLEEP(BUG_DELAY),
    PROC_CALL(Shower_Begin),
    PROC_CALL(Shower_Finish),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Shower, PROC_TREE(3)); }
