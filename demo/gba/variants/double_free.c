// An end callback ends its own proc, which the engine then frees a second time.
#include "variants/bug.h"

static void Dialog_Close(struct Proc* proc) {
  Bug_Record(proc);
  proc->end_callback = NULL;
  Proc_End(proc);
}

static const struct ProcCmd ProcScr_Dialog[] = {
    PROC_NAME("Dialog"),
    PROC_SET_END_CB(Dialog_Close),
    PROC_SLEEP(BUG_DELAY),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Dialog, PROC_TREE(3)); }
