// A spell starts more sparks than the pool has slots.
#include "variants/bug.h"

enum { SPARKS = 70 };

static const struct ProcCmd ProcScr_Spark[] = {PROC_NAME("Spark"), PROC_SLEEP(40), PROC_END};

static void Meteor_Burst(struct Proc* proc) {
  Bug_Record(proc);
  for (int i = 0; i < SPARKS; ++i) Proc_Start(ProcScr_Spark, proc);
}

static const struct ProcCmd ProcScr_Meteor[] = {
    PROC_NAME("Meteor"),
    PROC_SLEEP(BUG_DELAY),
    PROC_CALL(Meteor_Burst),
    PROC_WHILE_EXISTS(ProcScr_Spark),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Meteor, PROC_TREE(3)); }
