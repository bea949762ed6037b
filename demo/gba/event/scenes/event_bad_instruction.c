// A cutscene has STAL 0, which never ends.
#include "event/scene.h"

// clang-format off
const u32 Ford_Opening[] = {
    STAL(10),
    STAL(0),
    ENDA,
};
