// A routine uses r4 and r9 without saving them, so its caller's sum is wrong. The caller is not to
// blame, although it returns a frame later with that r9.
#include "variants/bug.h"

int Skill_Bonus(void);

static volatile int sMight, sDamage;

static void Forecast_Update(struct Proc* proc) {
  (void)proc;
  const int might = sMight;
  sDamage = might + Skill_Bonus();
  Bios_WaitForVBlank();
}

static const struct ProcCmd ProcScr_Forecast[] = {
    PROC_NAME("Forecast"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Forecast_Update), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Forecast, PROC_TREE(3)); }
