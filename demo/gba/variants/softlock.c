// A fade steps over the value that would end it, so the phase that it blocks never goes on. No
// rule can call that a bug, but `why` shows it.
#include "variants/bug.h"

enum { FADE_STEP = 2, FADE_LAST = 15 };

static void Fade_Reset(struct Proc* proc) { proc->timer = 0; }

static void Fade_Loop(struct Proc* proc) {
  proc->timer = (proc->timer + FADE_STEP) & 0xFF;
  if (proc->timer == FADE_LAST) Proc_Break(proc);
}

static const struct ProcCmd ProcScr_Fade[] = {
    PROC_NAME("Fade"),
    PROC_CALL(Fade_Reset),
    PROC_CALL(Bug_Record),
    PROC_REPEAT(Fade_Loop),
    PROC_END,
};

static u8 Ambush_AwaitEnemy(struct Proc* proc) {
  (void)proc;
  struct Proc* phase = Proc_Find(ProcScr_EnemyPhase);
  if (phase != NULL) Proc_StartBlocking(ProcScr_Fade, phase);
  return phase == NULL;
}

static const struct ProcCmd ProcScr_Ambush[] = {PROC_WHILE(Ambush_AwaitEnemy), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Ambush, PROC_TREE(3)); }
