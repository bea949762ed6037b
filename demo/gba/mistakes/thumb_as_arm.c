// Calls a Thumb routine as ARM code, through a pointer that lacks its |1.
#include "variants/bug.h"

__attribute__((noinline)) int GetStrBonus(struct Unit* u) { return u->hp * 3 + Game_Random(4); }

int (*volatile gStrGetter)(struct Unit*);
static void Stats_Init(struct Proc* proc) {
  (void)proc;
  gStrGetter = (void*)((u32)GetStrBonus & ~1u);
}

static void Stats_Run(struct Proc* proc) {
  proc->x = gStrGetter(&gGame.units[0]);  // GUILTY
}

static const struct ProcCmd ProcScr_Stats[] = {PROC_NAME("Stats"),
                                               PROC_CALL(Stats_Init),
                                               PROC_SLEEP(BUG_DELAY),
                                               PROC_CALL(Stats_Run),
                                               PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Stats, PROC_TREE(3)); }
