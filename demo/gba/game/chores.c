// Things that retail games do on purpose, and that a debugger might take for bugs.
#include "game/game.h"
#include "system/transfers.h"

/// No background shows this tile.
enum { SPARE_TILE = 255 };
/// The chores come in the first frames of each period, one to a frame.
enum { CHORE_PERIOD = 16 };

PLACED(".iwram") static u32 sUnpacked[TILE_WORDS], sStaged[TILE_WORDS];

static void Chore_Clear(void) {
  static const u32 kZero = 0;
  Bios_CpuSet(&kZero, sUnpacked, CPU_SET_FILL | CPU_SET_WORDS | TILE_WORDS);
}

static void Chore_Unpack(void) {
  // A header for 32 bytes, four bytes as they are, and two copies of 14 from four bytes back.
  _Alignas(4) static const u8 kStripes[] = {
      0x10, 32, 0, 0, 0x0C, 0x11, 0x22, 0x33, 0x44, 0xB0, 3, 0xB0, 3};
  Bios_Lz77ToWram(kStripes, sUnpacked);
}

static void Chore_Show(void) {
  Bios_CpuFastSet(sUnpacked, sStaged, TILE_WORDS);
  Transfers_Add(sStaged, BG_TILES + SPARE_TILE * TILE_WORDS, TILE_WORDS);
}

/// The read gives junk, and the store goes to the BIOS, which ignores it.
static void Chore_HealNobody(void) {
  struct Unit* volatile nobody = NULL;
  ++nobody->hp;
}

/// This is a breakpoint in no$gba, and does nothing anywhere else.
static void Chore_Break(void) { __asm__ volatile("mov r11, r11"); }

void Chores_Do(void) {
  static void (*const kChores[])(void) = {
      Chore_Clear, Chore_Unpack, Chore_Show, Chore_HealNobody, Chore_Break};
  const u32 turn = gGame.clock % CHORE_PERIOD;
  if (turn < COUNT_OF(kChores)) kChores[turn]();
}
