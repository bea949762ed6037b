// A unit is told to dance, but its map sprite has no such animation.
#include "game/animations.h"
#include "game/art.h"
#include "variants/bug.h"

enum { UNIT_DANCE = UNIT_ANIMATIONS, DANCER = 2 };

static void Dance_Begin(struct Proc* proc) {
  Bug_Record(proc);
  AP_SwitchAnimation(gGame.units[DANCER].ap, UNIT_DANCE);
}

static const struct ProcCmd ProcScr_Dance[] = {
    PROC_NAME("Dance"),
    PROC_SLEEP(BUG_DELAY),
    PROC_CALL(Dance_Begin),
    PROC_SLEEP(60),
    PROC_END,
};

void Variant_Start(void) { Proc_Start(ProcScr_Dance, PROC_TREE(3)); }
