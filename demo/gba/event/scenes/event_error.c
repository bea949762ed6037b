// A cutscene hides a unit that was never loaded. The engine tries again for ever.
#include "event/scene.h"

// clang-format off
const u32 Ford_Farewell[] = {
    STAL(10),
    REMU(ABSENT_FRIEND),
    ENDA,
};

const u32 Ford_Opening[] = {
    ENUT(7),
    CALL(Ford_Farewell),
    ENDA,
};
