// A string copy runs off the end of a proc, into its neighbour.
#include "variants/bug.h"

struct Popup {
  u8 header[0x2C];
  char text[0x40];
};

__attribute__((noinline)) void CopyString(char* to, const char* from) {
  while ((*to++ = *from++) != 0) continue;  // GUILTY
}

static void Popup_SetText(struct Proc* proc) {
  CopyString(((struct Popup*)proc)->text,
             "Wren got a Silver Lance, but the convoy is full and so it was sent nowhere.");
}

static const struct ProcCmd ProcScr_Popup[] = {
    PROC_NAME("Popup"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Popup_SetText), PROC_SLEEP(30), PROC_END};

static void Clock_Tick(struct Proc* proc) { proc->timer++; }

static const struct ProcCmd ProcScr_Clock[] = {PROC_NAME("Clock"),
                                               PROC_LABEL(0),
                                               PROC_CALL(Clock_Tick),
                                               PROC_SLEEP(50),
                                               PROC_GOTO(0),
                                               PROC_END};

void Variant_Start(void) {
  Proc_Start(ProcScr_Popup, PROC_TREE(3));
  Proc_Start(ProcScr_Clock, PROC_TREE(3));
}
