// The pool, the trees and the scheduler.
//
// Tree 0 starts and ends procs inside an interrupt, so the free list changes only with interrupts
// held. So does the record, together with the act that it records, which keeps the two in order.
#include "engine/proc.h"

#include "system/recorder.h"

PLACED(".pool") struct Proc sProcArray[PROC_COUNT];
PLACED(".free_list") struct Proc* sProcAllocList[PROC_COUNT + 1];
PLACED(".free_top") struct Proc** sProcAllocListHead;
PLACED(".roots") struct Proc* gProcTreeRootArray[PROC_TREE_COUNT];

static bool IsTree(const struct Proc* parent) { return (u32)parent < PROC_TREE_COUNT; }

/// The variable that points at the newest of the proc's siblings.
static struct Proc** NewestSibling(struct Proc* proc) {
  return IsTree(proc->parent) ? &gProcTreeRootArray[(u32)proc->parent] : &proc->parent->child;
}

static void ClearHeader(struct Proc* proc, const struct ProcCmd* script) {
  proc->script = script;
  proc->cursor = script;
  proc->end_callback = NULL;
  proc->repeat = NULL;
  proc->parent = NULL;
  proc->child = NULL;
  proc->newer = NULL;
  proc->older = NULL;
  proc->sleep = 0;
  proc->mark = 0;
  proc->flags = 0;
  proc->lock = 0;
}

void Proc_Init_Body(void) {
  for (int slot = 0; slot < PROC_COUNT; ++slot) {
    ClearHeader(&sProcArray[slot], NULL);
    sProcArray[slot].name = NULL;
    sProcAllocList[slot] = &sProcArray[slot];
  }
  sProcAllocList[PROC_COUNT] = NULL;
  sProcAllocListHead = sProcAllocList;
  for (int tree = 0; tree < PROC_TREE_COUNT; ++tree) gProcTreeRootArray[tree] = NULL;
}

static void Proc_RunScript(struct Proc* proc, bool starting) {
  if (proc->lock != 0 || proc->repeat != NULL) return;
  while (proc->script != NULL) {
    const ProcHandler handler = sProcessCmdTable[proc->cursor->opcode];
    HOLD_INTERRUPTS();
    if (starting) {
      const struct Proc* parent = proc->parent;
      Record_Add(RECORD_START,
                 Proc_Slot(proc),
                 IsTree(parent) ? RECORD_TREE + (int)parent : Proc_Slot(parent),
                 proc->script);
      starting = false;
    }
    Record_Add(RECORD_EXEC, Proc_Slot(proc), 0, proc->cursor);
    if (!handler(proc)) return;
  }
}

struct Proc* Proc_Start_Body(const struct ProcCmd* script, struct Proc* parent) {
  HOLD_INTERRUPTS();
  struct Proc* proc = *sProcAllocListHead++;
  ALLOW_INTERRUPTS();
  ClearHeader(proc, script);
  proc->flags = PROC_STARTING;
  proc->parent = parent;

  struct Proc** newest = NewestSibling(proc);
  proc->older = *newest;
  if (proc->older != NULL) proc->older->newer = proc;
  *newest = proc;

  Proc_RunScript(proc, true);
  // If it has ended, tree 0 may take the slot at any moment.
  HOLD_INTERRUPTS();
  proc->flags &= ~PROC_STARTING;
  ALLOW_INTERRUPTS();
  return proc;
}

struct Proc* Proc_StartBlocking(const struct ProcCmd* script, struct Proc* parent) {
  struct Proc* child = Proc_Start(script, parent);
  if (child->script == NULL) return NULL;
  child->flags |= PROC_BLOCKING;
  ++child->parent->lock;
  return child;
}

/// Frees `proc`, its older siblings and their descendants, oldest first.
static void Proc_FreeFamily(struct Proc* proc) {
  if (proc->older != NULL) Proc_FreeFamily(proc->older);
  if (proc->child != NULL) Proc_FreeFamily(proc->child);
  if (proc->flags & PROC_ENDED) return;
  if (proc->end_callback != NULL) proc->end_callback(proc);

  HOLD_INTERRUPTS();
  if (proc->script != NULL) Record_Add(RECORD_END, Proc_Slot(proc), 0, proc->script);
  *--sProcAllocListHead = proc;
  proc->script = NULL;
  proc->repeat = NULL;
  proc->flags |= PROC_ENDED;
  if (proc->flags & PROC_BLOCKING) --proc->parent->lock;
  ALLOW_INTERRUPTS();
}

void Proc_End_Body(struct Proc* proc) {
  if (proc == NULL) return;
  if (proc->newer != NULL) proc->newer->older = proc->older;
  if (proc->older != NULL) proc->older->newer = proc->newer;
  struct Proc** newest = NewestSibling(proc);
  if (*newest == proc) *newest = proc->older;
  proc->newer = NULL;
  proc->older = NULL;
  Proc_FreeFamily(proc);
}

static void Proc_RunFamily(struct Proc* proc) {
  if (proc->older != NULL) Proc_RunFamily(proc->older);
  if (proc->lock == 0 && !(proc->flags & PROC_STARTING)) {
    Proc_RunScript(proc, false);
    const ProcFunc repeat = proc->repeat;
    if (repeat != NULL) repeat(proc);
    if (proc->flags & PROC_ENDED) return;
  }
  if (proc->child != NULL) Proc_RunFamily(proc->child);
}

void Proc_Run_Body(struct Proc* newest) {
  if (newest != NULL) Proc_RunFamily(newest);
}

void Proc_RunTree(int tree) { Proc_Run(gProcTreeRootArray[tree]); }

void UpdateSleep_Body(struct Proc* proc) {
  if (--proc->sleep == 0) Proc_Break(proc);
}

void Proc_Break(struct Proc* proc) { proc->repeat = NULL; }

void Proc_Goto(struct Proc* proc, int label) {
  for (const struct ProcCmd* at = proc->script; at->opcode != OPCODE_END; ++at) {
    if (at->opcode == OPCODE_LABEL && at->immediate == label) {
      proc->cursor = at;
      proc->repeat = NULL;
      return;
    }
  }
}

#define FOR_EACH_SLOT for (struct Proc* proc = sProcArray; proc < sProcArray + PROC_COUNT; ++proc)

struct Proc* Proc_Find(const struct ProcCmd* script) {
  FOR_EACH_SLOT {
    if (proc->script == script) return proc;
  }
  return NULL;
}

int Proc_CountFree(void) { return sProcAllocList + PROC_COUNT - sProcAllocListHead; }

void Proc_EndEach(const struct ProcCmd* script) {
  FOR_EACH_SLOT {
    if (proc->script == script) Proc_End(proc);
  }
}

void Proc_BreakEach(const struct ProcCmd* script) {
  FOR_EACH_SLOT {
    if (proc->script == script) Proc_Break(proc);
  }
}

void Proc_BlockEachMarked(int mark) {
  FOR_EACH_SLOT {
    if (proc->mark == mark) ++proc->lock;
  }
}

void Proc_UnblockEachMarked(int mark) {
  FOR_EACH_SLOT {
    if (proc->mark == mark && proc->lock > 0) --proc->lock;
  }
}

void Proc_EndEachMarked(int mark) {
  FOR_EACH_SLOT {
    if (proc->mark == mark) Proc_End(proc);
  }
}
