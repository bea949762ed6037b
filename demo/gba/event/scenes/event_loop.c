// A cutscene waits for a flag in a loop with no STAL, so nothing else ever gets to set it.
#include "event/scene.h"

// clang-format off
const u32 Ford_Opening[] = {
    STAL(10),
    LABEL(1),
    CHECK_EVENTID(7),
    BEQ(1, 0xC, 0),
    ENDA,
};
