// A routine pushes one register more than it pops, and returns to data. It is in bad_pop.S.
#include "variants/bug.h"

void Counter_Apply(struct Proc* proc);

static const struct ProcCmd ProcScr_Counter[] = {
    PROC_NAME("Counter"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Counter_Apply), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Counter, PROC_TREE(3)); }
