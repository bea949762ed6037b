// What the scenes have in common.
#pragma once

#include "engine/event.h"

/// The game's six units are the characters 1 to 6.
enum { CAPTAIN = 1, SCOUT = 2, ABSENT_FRIEND = 0x2A };
enum { TEXT_ORDERS = 1, TEXT_REPORT, TEXT_QUESTION };

/// Each scene defines this. It starts as a cutscene, once the game has run for two seconds.
extern const u32 Ford_Opening[];

/// For ASMC: after it, moves take no steps.
void Scene_RootUnits(struct Proc* proc);
/// For ASMC: the moved units go back to where they were.
void Scene_PutUnitsBack(struct Proc* proc);
