// A cutscene branches to a label that it does not have. The search runs on into zeroes.
#include "event/scene.h"

// clang-format off
const u32 Ford_Opening[] = {
    STAL(10),
    CHECK_EVENTID(7),
    BEQ(2, 0xC, 0),
    ENUF(7),
    LABEL(1),
    ENDA,
    0,
};
