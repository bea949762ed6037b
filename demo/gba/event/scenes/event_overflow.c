// A cutscene fills the queue in a loop, and never empties it by clearing slot D.
#include "event/scene.h"

// clang-format off
const u32 Ford_Opening[] = {
    STAL(10),
    COUNTER_SET(0, 15),
    LABEL(1),
    SENQUEUE(0),
    SENQUEUE(0),
    SENQUEUE(0),
    COUNTER_DEC(0),
    COUNTER_CHECK(0),
    BNE(1, 0xC, 0),
    ENDA,
};
