// ARM code in IWRAM, called inside the VBlank interrupt, runs into an undefined instruction.
#include "variants/bug.h"

IN_ARM IN_IWRAM static void Echo_Mix(struct Proc* proc) {
  proc->x = proc->y / 2;
  __asm__ volatile(".inst 0xE7F000F0");  // GUILTY
  proc->y = 0;
}

static const struct ProcCmd ProcScr_Echo[] = {
    PROC_NAME("Echo"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Echo_Mix), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Echo, PROC_TREE(0)); }
