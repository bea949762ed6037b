// The battery keeps the victories, and how often the game has been switched on.
#include "game/game.h"

enum { AT_MAGIC, AT_BOOTS, AT_VICTORIES, AT_MUTED, MAGIC = 'E' };

void Save_Store(void) {
  if (gGame.victories > 255) gGame.victories = 255;
  BATTERY[AT_VICTORIES] = (u8)gGame.victories;
  BATTERY[AT_MUTED] = gGame.muted;
}

void Save_Load(void) {
  if (BATTERY[AT_MAGIC] != MAGIC) {
    BATTERY[AT_MAGIC] = MAGIC;
    BATTERY[AT_BOOTS] = 0;
    Save_Store();
  }
  BATTERY[AT_BOOTS] = BATTERY[AT_BOOTS] + 1;
  gGame.victories = BATTERY[AT_VICTORIES];
  gGame.muted = BATTERY[AT_MUTED] != 0;
}
