// A blocking child unlocks its parent by hand, and the engine does so again when it ends.
#include "variants/bug.h"

static void Prompt_Release(struct Proc* proc) {
  Bug_Record(proc->parent);
  --proc->parent->lock;
}

static const struct ProcCmd ProcScr_Prompt[] = {
    PROC_NAME("Prompt"),
    PROC_SLEEP(BUG_DELAY),
    PROC_CALL(Prompt_Release),
    PROC_END,
};

static const struct ProcCmd ProcScr_Trade[] = {
    PROC_NAME("Trade"),
    PROC_START_CHILD_BLOCKING(ProcScr_Prompt),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Trade, PROC_TREE(3)); }
