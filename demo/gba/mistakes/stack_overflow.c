// A local array is larger than the stack, and runs over the AP slots.
#include "variants/bug.h"

static void Roster_Sort(struct Proc* proc) {
  volatile u32 list[0x7C80 / 4];
  for (int i = 0; i < 0x80; ++i) list[i] = 0x01010101 * (u32)(i + 1);  // GUILTY
  proc->x = (int)list[0];
}

static const struct ProcCmd ProcScr_Roster[] = {
    PROC_NAME("Roster"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Roster_Sort), PROC_SLEEP(30), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Roster, PROC_TREE(3)); }
