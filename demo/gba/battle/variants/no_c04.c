// The attack has no C04, so its C01 waits for ever.
#include "battle/anim.h"

// clang-format off
const u32 BanimScr_Fighter[] = {
    C(03), C(07), FRAME(0, 6), FRAME(3, 3), FRAME(7, 2), C(1A), FRAME(7, 2), C(01),
    FRAME(3, 4), C(06), FRAME(0, 2), C(0D), STOP};
