// A spell fills the pool to its very last slot, but no further.
#include "variants/bug.h"

static const struct ProcCmd ProcScr_Spark[] = {PROC_NAME("Spark"), PROC_BLOCK};

static void Meteor_Burst(struct Proc* proc) {
  Bug_Record(proc);
  while (Proc_CountFree() > 0) Proc_Start(ProcScr_Spark, proc);
}

static const struct ProcCmd ProcScr_Meteor[] = {
    PROC_NAME("Meteor"),
    PROC_SLEEP(BUG_DELAY),
    PROC_CALL(Meteor_Burst),
    PROC_END,
};

/// Tree 1 comes first, so the sparks are gone again long before tree 0 needs a slot.
void Variant_Start(void) { Proc_Start(ProcScr_Meteor, PROC_TREE(1)); }
