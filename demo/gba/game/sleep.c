// Sleep mode, and the chime that follows it.
#include "game/game.h"
#include "system/sound.h"

enum { WAKE_KEYS = KEY_ALL & ~SLEEP_KEYS, KEYCNT_IRQ = 1 << 14, FORCED_BLANK = 1 << 7 };

static void Chime_Ring(struct Proc* proc) {
  (void)proc;
  Sound_PlayBlip(8);
}

void Chime_Start(void) {
  static const struct ProcCmd kChime[] = {
      PROC_NAME("Chime"), PROC_SLEEP(4), PROC_CALL(Chime_Ring), PROC_END};
  PLACED(".iwram") static struct ProcCmd sChimeInRam[COUNT_OF(kChime)];
  Bios_CpuSet(kChime, sChimeInRam, CPU_SET_WORDS | sizeof(kChime) / 4);
  Proc_Start(sChimeInRam, PROC_TREE(3));
}

void Sleep_UntilKey(void) {
  const u16 enabled = REG_IE;
  REG_IE = IRQ_KEYPAD;
  REG_KEYCNT = KEYCNT_IRQ | WAKE_KEYS;
  REG_DISPCNT |= FORCED_BLANK;
  // mGBA returns from Stop at once, and leaves the sleeping to its front end.
  do {
    Bios_Stop();
  } while ((~REG_KEYS & WAKE_KEYS) == 0);
  REG_DISPCNT &= ~FORCED_BLANK;
  REG_KEYCNT = 0;
  REG_IE = enabled;
  Chime_Start();
}
