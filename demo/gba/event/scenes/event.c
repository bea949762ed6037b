// A healthy cutscene, with calls, a loop, slots, flags, dialogue and a move. It also does what
// retail scripts do and only looks wrong.
#include "event/scene.h"

// clang-format off
/// Shows the text in slot 2.
const u32 Ford_Say[] = {
    TEXTSTART,
    TEXTSHOW(-1),
    TEXTEND,
    REMA,
    ENDA,
};

const u32 Ford_Scout[] = {
    MOVE(0, SCOUT, 5, 4),
    MOVE(0, ABSENT_FRIEND, 5, 5),
    ENUN,
    COUNTER_SET(0, 3),
    LABEL(0),
    STAL(5),
    SADD(4, 4, 1),
    SENQUEUE(4),
    COUNTER_DEC(0),
    COUNTER_CHECK(0),
    BNE(0, 0xC, 0),
    SVAL(2, TEXT_REPORT),
    CALL(Ford_Say),
    ENDA,
};

const u32 Ford_Opening[] = {
    SVAL(0xD, 0),
    SVAL(1, 1),
    STAL(10),
    SVAL(2, TEXT_ORDERS),
    CALL(Ford_Say),
    ENUT(7),
    CALL(Ford_Scout),
    CHECK_EXISTS(ABSENT_FRIEND),
    BEQ(0, 0xC, 0),
    REVEAL(ABSENT_FRIEND),
    ENDB,
    LABEL(0),
    ENUT(0x66),
    ASMC(Scene_PutUnitsBack),
    ENDA,
};
