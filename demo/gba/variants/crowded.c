// Fills the pool to about 60 procs, each of which dispatches instructions in every frame.
#include "game/game.h"

enum { EXTRAS = 35, LABEL_AGAIN = 0 };

static void Extra_Fidget(struct Proc* proc) { ++proc->timer; }

static const struct ProcCmd ProcScr_Extra[] = {
    PROC_NAME("Extra"),       //
    PROC_LABEL(LABEL_AGAIN),  //
    PROC_CALL(Extra_Fidget),  //
    PROC_YIELD,               //
    PROC_GOTO(LABEL_AGAIN),   //
    PROC_END,
};

void Variant_Start(void) {
  for (int i = 0; i < EXTRAS; ++i) Proc_Start(ProcScr_Extra, PROC_TREE(5));
}
