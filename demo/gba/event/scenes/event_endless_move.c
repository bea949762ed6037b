// A cutscene waits for a move that never arrives. No rule can call that a bug, but `why` shows it.
#include "event/scene.h"

// clang-format off
const u32 Ford_Opening[] = {
    ASMC(Scene_RootUnits),
    MOVE(0, SCOUT, 5, 4),
    ENUN,
    ENDA,
};
