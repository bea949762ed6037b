#include "system/work.h"

#include "system/hardware.h"

enum { CELLS = 256, CELLS_PER_ROUND = 4 };

static u16 sHeights[CELLS];
PLACED(".iwram") static u32 sMix[CELLS];

__attribute__((noinline)) static u32 Work_Relax(u32 cell, u32 seed) {
  const u32 around = sHeights[(cell - 1) % CELLS] + sHeights[(cell + 16) % CELLS];
  sHeights[cell] = (u16)(around / 2 + (seed >> 28));
  sMix[cell] += around;
  return seed * 5 + sMix[(cell + 7) % CELLS];
}

void Work_Do(int rounds) {
  u32 seed = 1;
  for (int i = 0; i < rounds * CELLS_PER_ROUND; ++i) seed = Work_Relax((u32)i % CELLS, seed);
}
