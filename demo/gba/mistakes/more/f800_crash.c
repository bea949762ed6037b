// Behind one good F800 call, a second takes a table's end mark for a routine and calls it.
#include "variants/bug.h"

void Skills_Apply(struct Proc* proc);

void Skill_Vantage(struct Proc* proc) { proc->x = 1; }

static const struct ProcCmd ProcScr_Skills[] = {
    PROC_NAME("Skills"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Skills_Apply), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Skills, PROC_TREE(3)); }
