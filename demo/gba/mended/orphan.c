// variants/orphan.c with its bug mended: the afterglow starts in a tree, and so outlives the torch.
#include "variants/bug.h"

static const struct ProcCmd ProcScr_Afterglow[] = {
    PROC_NAME("Afterglow"), PROC_SLEEP(30), PROC_END};

static void Torch_OnEnd(struct Proc* proc) {
  (void)proc;
  Proc_Start(ProcScr_Afterglow, PROC_TREE(3));
}

static const struct ProcCmd ProcScr_Torch[] = {
    PROC_NAME("Torch"),
    PROC_SET_END_CB(Torch_OnEnd),
    PROC_SLEEP(BUG_DELAY),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Torch, PROC_TREE(3)); }
