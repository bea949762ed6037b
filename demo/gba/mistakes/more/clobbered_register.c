// A routine uses r4 without saving it, so its caller's sum is wrong. Nothing else goes wrong.
#include "variants/bug.h"

int Skill_Bonus(void);

static volatile int sMight, sDamage;

static void Forecast_Update(struct Proc* proc) {
  (void)proc;
  const int might = sMight;
  sDamage = might + Skill_Bonus();
}

static const struct ProcCmd ProcScr_Forecast[] = {
    PROC_NAME("Forecast"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Forecast_Update), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Forecast, PROC_TREE(3)); }
