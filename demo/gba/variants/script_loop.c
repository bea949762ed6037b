// A script polls for a key in a loop with no yield, so no frame ever reads the keys.
#include "variants/bug.h"

enum { LABEL_POLL, LABEL_DONE };

static void Pause_Poll(struct Proc* proc) {
  if (gGame.keys_pressed & KEY_A) Proc_Goto(proc, LABEL_DONE);
}

static const struct ProcCmd ProcScr_Pause[] = {
    PROC_NAME("Pause"),
    PROC_SLEEP(BUG_DELAY),
    PROC_CALL(Bug_Record),

    PROC_LABEL(LABEL_POLL),
    PROC_CALL(Pause_Poll),
    PROC_GOTO(LABEL_POLL),

    PROC_LABEL(LABEL_DONE),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Pause, PROC_TREE(3)); }
