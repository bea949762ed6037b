// A cutscene has no ENDA, and zeroes follow it.
#include "event/scene.h"

// clang-format off
const u32 Ford_Opening[] = {
    STAL(10),
    ENUT(7),
    0,
};
