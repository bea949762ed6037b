// A label stands after an END, where the engine's search never gets to.
#include "variants/bug.h"

enum { LABEL_LEAVE = 2 };

static const struct ProcCmd ProcScr_Shop[] = {
    PROC_NAME("Shop"),
    PROC_SLEEP(BUG_DELAY),
    PROC_CALL(Bug_Record),
    PROC_GOTO(LABEL_LEAVE),
    PROC_END,

    PROC_LABEL(LABEL_LEAVE),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Shop, PROC_TREE(3)); }
