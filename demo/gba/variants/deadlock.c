// A scene is blocked by its child, which waits for the scene to end.
#include "variants/bug.h"

extern const struct ProcCmd ProcScr_Cutscene[];

static const struct ProcCmd ProcScr_Subtitle[] = {
    PROC_NAME("Subtitle"),
    PROC_CALL(Bug_Record),
    PROC_WHILE_EXISTS(ProcScr_Cutscene),
    PROC_END,
};

const struct ProcCmd ProcScr_Cutscene[] = {
    PROC_NAME("Cutscene"),
    PROC_SLEEP(BUG_DELAY),
    PROC_START_CHILD_BLOCKING(ProcScr_Subtitle),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Cutscene, PROC_TREE(3)); }
