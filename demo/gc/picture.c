#include "game.h"
#include "machine.h"

enum { kTile = 40, kLeft = 20, kTop = 40 };

static const u32 kNight = COLOUR(30, 140, 122), kWhite = COLOUR(235, 128, 128);
static const u32 kGold = COLOUR(200, 50, 150), kRain = COLOUR(190, 160, 110);
static const u32 kSides[] = {COLOUR(100, 200, 100), COLOUR(100, 105, 205)};
static const u32 kGround[] = {COLOUR(140, 95, 105), COLOUR(150, 95, 107), COLOUR(105, 105, 102)};

static void draw_title(void) {
  for (int step = 0; step < 5; ++step) {
    machine_fill(310 - step * 30, 140 + step * 24, 20 + step * 60, 16, kGold);
  }
  if (demo_control.frame & 32) machine_fill(260, 340, 120, 10, kWhite);
}

static void draw_map(void) {
  for (int y = 0; y < kMapHeight; ++y) {
    for (int x = 0; x < kMapWidth; ++x) {
      const int ground = (x * 5 + y * y) % 11 == 0 ? 2 : (x + y) & 1;
      machine_fill(kLeft + x * kTile, kTop + y * kTile, kTile, kTile, kGround[ground]);
    }
  }
  machine_fill(kLeft + world.cursor_x, kTop + world.cursor_y, kTile, kTile, kGold);
  for (int index = 0; index < kUnitCount; ++index) {
    const Unit* unit = &world.units[index];
    machine_fill(kLeft + unit->x + 8, kTop + unit->y + 4, 24, 26, kSides[index & 1]);
    machine_fill(kLeft + unit->x + 8, kTop + unit->y + 33, unit->health * 2, 4, kWhite);
  }
  machine_fill(320 - world.banner / 2, 210, world.banner, 60, kSides[world.side]);
  if (world.menu_open) {
    machine_fill(500, 60, 100, 100, kNight);
    machine_fill(510, 70 + world.menu_row * 28, 80, 22, kGold);
  }
}

void draw_world(void) {
  machine_fill(0, 0, kScreenWidth, kScreenHeight, kNight);
  world.on_map ? draw_map() : draw_title();
  FOR_EACH_SLOT(proc) {
    if (proc->script == E_Spark) machine_fill(kLeft + proc->x, kTop + proc->y, 6, 6, kWhite);
    if (proc->script == E_Raindrop) machine_fill(proc->x, proc->y, 2, 12, kRain);
  }
  machine_fill(0, 0, kScreenWidth, world.curtain, kNight);
  machine_fill(0, kScreenHeight - world.curtain, kScreenWidth, world.curtain, kNight);
}
