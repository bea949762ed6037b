// Inside the VBlank interrupt, a DMA gets a size in bytes for a count of words. It runs past its
// buffer into the pool.
#include "variants/bug.h"

enum { BUFFER_BYTES = 32 };

static void Palette_Keep(struct Proc* proc) {
  (void)proc;
  REG_DMA3_SOURCE = (u32)OBJ_PALETTE;
  REG_DMA3_TARGET = (u32)sProcArray - BUFFER_BYTES;
  REG_DMA3_CONTROL = DMA_WORDS_AT_ONCE | BUFFER_BYTES;  // GUILTY
}

static const struct ProcCmd ProcScr_Palette[] = {
    PROC_NAME("Palette"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Palette_Keep), PROC_SLEEP(30), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Palette, PROC_TREE(0)); }
