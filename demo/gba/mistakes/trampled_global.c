// An index past the end of a global variable tramples a unit's HP.
#include "variants/bug.h"

static void Debuff_Apply(struct Proc* proc) {
  (void)proc;
  volatile int n = 9;
  ((int*)&gGame.victories)[n + 3] = 0;  // GUILTY
}

static const struct ProcCmd ProcScr_Debuff[] = {
    PROC_NAME("Debuff"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Debuff_Apply), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Debuff, PROC_TREE(3)); }
