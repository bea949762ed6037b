// A skill check goes through every unit's every skill five times a second, which takes over a
// frame.
#include "system/work.h"
#include "variants/bug.h"

enum { LABEL_AGAIN };

static void Auras_Recalculate(struct Proc* proc) {
  Bug_Record(proc);
  Work_Do(130 * WORK_PERCENT);
}

static const struct ProcCmd ProcScr_Auras[] = {
    PROC_NAME("Auras"),

    PROC_LABEL(LABEL_AGAIN),
    PROC_SLEEP(10),
    PROC_CALL(Auras_Recalculate),
    PROC_GOTO(LABEL_AGAIN),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Auras, PROC_TREE(3)); }
