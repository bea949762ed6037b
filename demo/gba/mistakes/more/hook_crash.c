// A hook jumps out of a function's middle, and jumps back without the Thumb bit.
#include "variants/bug.h"

int Unit_GetSpeed(const struct Unit* unit);

static void Pursuit_Check(struct Proc* proc) { proc->x = Unit_GetSpeed(&gGame.units[0]); }

static const struct ProcCmd ProcScr_Pursuit[] = {
    PROC_NAME("Pursuit"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Pursuit_Check), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Pursuit, PROC_TREE(3)); }
