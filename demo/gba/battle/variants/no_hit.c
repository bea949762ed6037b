// The attack has no C1A, so the defender waits for ever to be hit.
#include "battle/anim.h"

// clang-format off
const u32 BanimScr_Fighter[] = {
    C(03), C(07), FRAME(0, 6), FRAME(3, 3), C(04), FRAME(7, 4), C(01),
    FRAME(3, 4), C(06), FRAME(0, 2), C(0D), STOP};
