// A proc waits for a flag that another proc has cleared, and that nothing will set again.
#include "variants/bug.h"

static bool sGateOpen;

static void Gate_Open(struct Proc* proc) {
  (void)proc;
  sGateOpen = true;
}

static void Gate_Tidy(struct Proc* proc) {
  (void)proc;
  sGateOpen = false;  // GUILTY
}

static u8 Visitor_IsShutOut(struct Proc* proc) {
  (void)proc;
  return !sGateOpen;
}

static const struct ProcCmd ProcScr_Gate[] = {
    PROC_NAME("Gate"), PROC_CALL(Gate_Open), PROC_SLEEP(BUG_DELAY), PROC_CALL(Gate_Tidy), PROC_END};

static const struct ProcCmd ProcScr_Visitor[] = {
    PROC_NAME("Visitor"), PROC_SLEEP(BUG_DELAY + 10), PROC_WHILE(Visitor_IsShutOut), PROC_END};

void Variant_Start(void) {
  Proc_Start(ProcScr_Gate, PROC_TREE(3));
  Proc_Start(ProcScr_Visitor, PROC_TREE(3));
}
