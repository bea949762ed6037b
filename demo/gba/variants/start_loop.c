// A routine starts short-lived procs in an endless loop. The game hangs, but its pool stays sound.
#include "variants/bug.h"

static const struct ProcCmd ProcScr_Puff[] = {PROC_END};

static void Chimney_Smoke(struct Proc* proc) {
  Bug_Record(proc);
  for (;;) Proc_Start(ProcScr_Puff, proc);
}

static const struct ProcCmd ProcScr_Chimney[] = {
    PROC_NAME("Chimney"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Chimney_Smoke), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Chimney, PROC_TREE(3)); }
