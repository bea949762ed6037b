// Rewrites 16 KiB of RAM in every frame with bytes that do not compress, to weigh on history.
#include "game/game.h"

enum { CHURN_WORDS = 16 * 1024 / 4 };

PLACED(".iwram") static u32 sChurned[CHURN_WORDS];

static void Churn_Rewrite(struct Proc* proc) {
  (void)proc;
  u32 noise = gGame.clock * 2654435761U + 1;
#pragma clang loop unroll_count(8)
  for (int i = 0; i < CHURN_WORDS; ++i) {
    noise ^= noise << 7;
    noise ^= noise >> 9;
    sChurned[i] = noise;
  }
}

static const struct ProcCmd ProcScr_Churn[] = {
    PROC_NAME("Churn"),
    PROC_REPEAT(Churn_Rewrite),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Churn, PROC_TREE(5)); }
