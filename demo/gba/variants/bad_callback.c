// A script names a Thumb routine without adding 1, so the CPU runs it as ARM code.
#include "variants/bug.h"

/// An assembler gives a label the Thumb bit only if it is told that it is a function.
extern const char Heal_Apply[];
__asm__(
    ".text\n"
    ".balign 4\n"
    "Heal_Apply:\n"
    "  push {r4, lr}\n"
    "  movs r4, r0\n"
    "  pop {r4, pc}\n");

static const struct ProcCmd ProcScr_Heal[] = {
    PROC_NAME("Heal"),
    PROC_SLEEP(BUG_DELAY),
    PROC_CALL(Bug_Record),
    PROC_CALL(Heal_Apply),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Heal, PROC_TREE(3)); }
