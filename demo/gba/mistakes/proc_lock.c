// Adds to the lock count of another proc, and never takes it back.
#include "variants/bug.h"

static void Grab(struct Proc* proc) {
  (void)proc;
  ++Proc_Find(ProcScr_PlayerPhase)->lock;  // GUILTY
}

static const struct ProcCmd ProcScr_Grab[] = {PROC_SLEEP(110), PROC_CALL(Grab), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Grab, PROC_TREE(3)); }
