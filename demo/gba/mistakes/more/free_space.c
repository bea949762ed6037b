// Calls a routine that was never inserted, through _call_via_r1, and slides through free space.
#include "variants/bug.h"

typedef void ItemEffect(void);
void Item_RunEffect(ItemEffect* const* effects, int item);

static void Effect_Heal(void) { gGame.units[0].hp = UNIT_MAX_HP; }

static void Item_Use(struct Proc* proc) {
  static ItemEffect* const kEffects[] = {Effect_Heal, (ItemEffect*)0x08100001};
  for (int item = 0; item < COUNT_OF(kEffects); ++item) Item_RunEffect(kEffects, item);
  proc->x = 0;
}

static const struct ProcCmd ProcScr_Item[] = {
    PROC_NAME("Item"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Item_Use), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Item, PROC_TREE(3)); }
