// A script holds an opcode that only another hack's engine has. The game restarts on it.
#include "variants/bug.h"

static const struct ProcCmd ProcScr_Borrowed[] = {
    PROC_NAME("Borrowed"),
    PROC_SLEEP(BUG_DELAY),
    PROC_CALL(Bug_Record),
    {OPCODE_COUNT + 2, 0, NULL},
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Borrowed, PROC_TREE(3)); }
