// Locks the game and never unlocks it, so tree 2 never runs again.
#include "variants/bug.h"

static void Toast_Open(struct Proc* proc) {
  (void)proc;
  ++gGame.lock;  // GUILTY
}

static void Toast_Close(struct Proc* proc) {
  if (proc->unit == &gGame.units[5]) --gGame.lock;
}

static const struct ProcCmd ProcScr_Toast[] = {PROC_NAME("Toast"),
                                               PROC_SLEEP(BUG_DELAY),
                                               PROC_CALL(Toast_Open),
                                               PROC_SLEEP(10),
                                               PROC_CALL(Toast_Close),
                                               PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Toast, PROC_TREE(3)); }
