/// A war that plays itself: a title, then chapters of phases, menus, moves and battles.
#pragma once

#include "script.h"

enum { kMapWidth = 15, kMapHeight = 10, kUnitCount = 8, kFullHealth = 12 };

typedef struct {
  int x, y;  ///< In pixels.
  int health;
} Unit;

/// What the procs have decided, and the picture shows. Even units are blue, and odd ones red.
typedef struct {
  u32 seed;
  int on_map;
  int curtain;  ///< Rows hidden at the top and the bottom.
  int banner;   ///< Its width.
  int menu_row;
  int menu_open;
  int side;
  int turn;
  int actor;
  int cursor_x, cursor_y;
  Unit units[kUnitCount];
} World;

extern World world;

extern const u32 GameController[], E_Title[], E_BMapMain[], E_Battle[], E_Spark[], E_Weather[],
    E_Raindrop[], E_FadeIn[], E_FadeOut[];

u32 roll(u32 sides);
void draw_world(void);

/// Called before each frame's procs run, with the number of frames since the reset.
void variant_tick(u32 age);
