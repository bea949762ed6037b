// An early return leaves IME off, and the caller then waits for an interrupt. It waits by itself,
// since the BIOS's VBlankIntrWait would turn IME back on.
#include "variants/bug.h"

static volatile bool sChanged;

static void Backup_Write(void) {
  REG_IME = 0;  // GUILTY
  if (!sChanged) return;
  Save_Store();
  REG_IME = 1;
}

static void Backup_Run(struct Proc* proc) {
  (void)proc;
  Backup_Write();
  BIOS_IF = 0;
  while ((BIOS_IF & IRQ_VBLANK) == 0) continue;
}

static const struct ProcCmd ProcScr_Backup[] = {
    PROC_NAME("Backup"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Backup_Run), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Backup, PROC_TREE(3)); }
