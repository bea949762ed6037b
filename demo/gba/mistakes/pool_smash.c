// A queue that lies just before the pool gets more entries than it holds, and runs into slot 0.
#include "variants/bug.h"

struct Transfer {
  const void* from;
  void* to;
  u32 size;
};
enum { QUEUE_SIZE = 32 };
#define QUEUE ((volatile struct Transfer*)(0x02024E68 - (QUEUE_SIZE + 1) * 12))
__attribute__((noinline)) static void Queue_Add(int at) {
  QUEUE[at].from = (const void*)(0x02034010 + at * 0x40);  // GUILTY
  QUEUE[at].to = (void*)(0x06011000 + at * 0x40);
  QUEUE[at].size = 0x40;
}

static void Sprites_Reload(struct Proc* proc) {
  (void)proc;
  for (int i = 0; i < QUEUE_SIZE + 4; ++i) Queue_Add(i);
}

static const struct ProcCmd ProcScr_Sprites[] = {PROC_NAME("Sprites"),
                                                 PROC_SLEEP(BUG_DELAY),
                                                 PROC_CALL(Sprites_Reload),
                                                 PROC_SLEEP(30),
                                                 PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Sprites, PROC_TREE(3)); }
