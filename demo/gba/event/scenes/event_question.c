// A cutscene waits for the player to press A, for as long as that takes. It is not stuck.
#include "event/scene.h"

// clang-format off
const u32 Ford_Opening[] = {
    TEXTSTART,
    TEXTSHOW(TEXT_QUESTION),
    TEXTEND,
    REMA,
    ENDA,
};
