// A callback calls a null pointer, so the game starts over.
#include "variants/bug.h"

static volatile ProcFunc sHandler;
static void Scene_Run(struct Proc* proc) {
  sHandler(proc);  // GUILTY
  proc->x = 0;
}

static const struct ProcCmd ProcScr_Scene[] = {
    PROC_NAME("Scene"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Scene_Run), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Scene, PROC_TREE(3)); }
