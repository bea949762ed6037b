// A digit is a colour of the palette, and a dot shows what is behind.
#pragma once

#include "system/hardware.h"

enum { PICTURE_SIZE = 16 };
typedef char Picture[PICTURE_SIZE * PICTURE_SIZE];

/// The letters that stand for each of kTerrain in a map.
#define TERRAIN_LETTERS ".,TM~=-H#"
extern const Picture kTerrain[sizeof(TERRAIN_LETTERS) - 1];
extern const u16 kTerrainPalette[16], kTextPalette[6];
enum { WATER_COLOUR = 9, WATER_COLOURS = 3 };

/// By class.
extern const Picture kUnits[3];
/// In the order of their tiles, which art.h names.
extern const Picture kEffects[4];
extern const u16 kSpritePalette[16];
/// The red team has these in place of the blues.
enum { TEAM_COLOUR = 2 };
extern const u16 kRedColours[3];
