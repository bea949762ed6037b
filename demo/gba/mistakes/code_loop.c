// A routine walks a list that is a circle, and never returns.
#include "variants/bug.h"

struct Link {
  struct Link* volatile next;
  volatile int id;
};
static struct Link sLinks[2];
__attribute__((noinline)) static struct Link* Status_FindFriend(struct Link* at, int id) {
  while (at->id != id) at = at->next;  // GUILTY
  return at;
}

static void Status_Draw(struct Proc* proc) {
  sLinks[0].next = &sLinks[1];
  sLinks[1].next = &sLinks[0];
  proc->x = Status_FindFriend(sLinks, 7)->id;
}

static const struct ProcCmd ProcScr_Status[] = {
    PROC_NAME("Status"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Status_Draw), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Status, PROC_TREE(3)); }
