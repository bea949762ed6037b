// A proc's struct leaves too little room for the header, so ARM code in IWRAM clears the link to
// the older sibling.
#include "variants/bug.h"

struct ShopProc {
  u8 header[0x20];
  int gold;
};

IN_ARM IN_IWRAM static void Shop_Open(struct Proc* proc) {
  ((struct ShopProc*)proc)->gold = 0;  // GUILTY
}

static const struct ProcCmd ProcScr_Shop[] = {
    PROC_NAME("Shop"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Shop_Open), PROC_SLEEP(300), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Shop, PROC_TREE(3)); }
