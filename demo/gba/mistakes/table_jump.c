// A callback indexes past a table of routines, and jumps to the data that follows it.
#include "variants/bug.h"

static void Spell_Fire(struct Proc* proc) { proc->x = 1; }
static const struct {
  ProcFunc table[2];
  u32 next_data[2];
} sSpells = {{Spell_Fire, Spell_Fire}, {0x7C001F03, 0x7FFF0421}};
static volatile int sIndex;
static void Spell_Begin(struct Proc* proc) {
  sIndex = 3;
  ((const volatile ProcFunc*)sSpells.table)[sIndex](proc);  // GUILTY
}

static const struct ProcCmd ProcScr_Spell[] = {
    PROC_NAME("Spell"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Spell_Begin), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Spell, PROC_TREE(3)); }
