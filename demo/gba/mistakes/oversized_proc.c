// Keeps a struct of 0x74 bytes in a proc's slot of 0x6C.
#include "variants/bug.h"

struct PrepProc {
  u8 header[0x2C];
  int stats[16];
  struct Unit* who;
  int page;
};

static void Prep_Init(struct Proc* proc) {
  struct PrepProc* prep = (struct PrepProc*)proc;
  prep->who = &gGame.units[1];  // GUILTY
  prep->page = 0;
}

static const struct ProcCmd ProcScr_Prep[] = {
    PROC_NAME("Prep"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Prep_Init), PROC_SLEEP(300), PROC_END};

static void Clock_Tick(struct Proc* proc) { proc->timer++; }

static const struct ProcCmd ProcScr_Clock[] = {PROC_NAME("Clock"),
                                               PROC_LABEL(0),
                                               PROC_CALL(Clock_Tick),
                                               PROC_SLEEP(50),
                                               PROC_GOTO(0),
                                               PROC_END};

void Variant_Start(void) {
  Proc_Start(ProcScr_Prep, PROC_TREE(3));
  Proc_Start(ProcScr_Clock, PROC_TREE(3));
}
