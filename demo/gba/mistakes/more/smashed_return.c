// A name is longer than its buffer on the stack, and runs over the return address.
#include "variants/bug.h"

__attribute__((noinline)) void Name_Copy(char* to, const char* from) {
  while (*from != '\0') *to++ = *from++;  // GUILTY
}

static void Title_Draw(struct Proc* proc) {
  char name[8];
  Name_Copy(name, "Wren, Warden of the Ford");
  proc->x = (u8)name[0];
}

static const struct ProcCmd ProcScr_Title[] = {
    PROC_NAME("Title"), PROC_SLEEP(BUG_DELAY), PROC_CALL(Title_Draw), PROC_END};

void Variant_Start(void) { Proc_Start(ProcScr_Title, PROC_TREE(3)); }
