// CpuSet gets a size in bytes for a count of halfwords, and fills past its buffer into the pool.
#include "variants/bug.h"

enum { FOG_BYTES = 64 };

static void Fog_Fill(struct Proc* proc) {
  static const u16 kHidden = 0x0101;
  void* fog = (void*)((u32)sProcArray - FOG_BYTES);
  Bios_CpuSet(&kHidden, fog, CPU_SET_FILL | FOG_BYTES);  // GUILTY
  proc->x = 0;
}

static const struct ProcCmd ProcScr_Fog[] = {
    PROC_NAME("Fog"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Fog_Fill), PROC_SLEEP(30), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Fog, PROC_TREE(3)); }
