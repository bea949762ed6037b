// At power-on, so many procs start that the engine's variables no longer make sense.
#include "variants/bug.h"

static const struct ProcCmd ProcScr_Spark[] = {PROC_BLOCK, PROC_END};

void Variant_Start(void) {
  for (int i = 0; i < 100; ++i) Proc_Start(ProcScr_Spark, PROC_TREE(3));
}
