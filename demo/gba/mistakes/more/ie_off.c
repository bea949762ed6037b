// ARM code clears IE and never restores it, so the game sleeps in VBlankIntrWait for ever.
#include "variants/bug.h"

IN_ARM static void Cable_Close(struct Proc* proc) {
  proc->x = REG_IE;
  REG_IE = 0;  // GUILTY
}

static const struct ProcCmd ProcScr_Cable[] = {
    PROC_NAME("Cable"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Cable_Close), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Cable, PROC_TREE(3)); }
