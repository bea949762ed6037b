// Reports a failed assertion through mGBA's debug port, at level 0 (fatal), and spins.
#include "variants/bug.h"

static void Loader_Check(struct Proc* proc) {
  (void)proc;
  *(volatile u16*)0x04FFF780 = 0xC0DE;
  const volatile char* text = "too many units";
  for (int i = 0; i < 15; ++i) ((volatile char*)0x04FFF600)[i] = text[i];
  *(volatile u16*)0x04FFF700 = 0x100;  // GUILTY
  for (;;) __asm__ volatile("");
}

static const struct ProcCmd ProcScr_Loader[] = {
    PROC_NAME("Loader"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Loader_Check), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Loader, PROC_TREE(3)); }
