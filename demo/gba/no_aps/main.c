// A game with procs and no APs, but with data that looks like them at first sight.
#include "engine/proc.h"

enum { ROWS = 20, WORDS_IN_ROW = 10 };

static const u16 kTable[] = {4, 6, 4, 4, 0, 1, 0, 0, 0};

/// The first words of this are just like an AP's.
static volatile struct {
  const u16* pointers[4];
  u32 counters[ROWS * WORDS_IN_ROW];
} sReader;

/// This is cleared just as the AP array is.
static volatile u32 sScores[ROWS][WORDS_IN_ROW];

void Interrupt_Dispatch(void) {
  REG_IF = IRQ_VBLANK;
  BIOS_IF |= IRQ_VBLANK;
}

static void Tally_Count(struct Proc* proc) {
  (void)proc;
  for (int i = 0; i < ROWS; ++i) {
    ++sScores[i][0];
    ++sReader.counters[i * WORDS_IN_ROW + 6];
  }
}

static const struct ProcCmd ProcScr_Tally[] = {
    PROC_NAME("Tally"), PROC_REPEAT(Tally_Count), PROC_END};

int main(void) {
  Proc_Init();
  for (int i = 0; i < ROWS; ++i) sScores[i][0] = 0;
  sReader.pointers[0] = kTable;
  sReader.pointers[1] = kTable + 2;
  sReader.pointers[2] = kTable + 5;
  sReader.pointers[3] = kTable + 5;
  Proc_Start(ProcScr_Tally, PROC_TREE(3));
  REG_DISPSTAT = 1 << 3;
  REG_IE = IRQ_VBLANK;
  ALLOW_INTERRUPTS();
  for (;;) {
    Bios_WaitForVBlank();
    Proc_RunTree(3);
  }
}
