#include "engine.h"

#include "machine.h"
#include "record.h"

PLACED(pool) Proc gProcesses[kPoolSize];
PLACED(stack) Proc* gProcessFreeStack[kPoolSize + 1];
PLACED(top) Proc** gProcessFreeTop;
PLACED(roots) Proc* gProcessRoots[kTreeCount];
PLACED(registry) const Handler* gProcessOpcodeTables[9];
PLACED(default_name) char gProcessDefaultName[] = "noname";

struct GcRecord demo_record;
static Proc* dispatching;
/// The call of Process_CreateBlocking, until its start is recorded.
static u32 blocking_caller;

#define CALLER ((u32)__builtin_return_address(0) - 4)

static void record(u32 kind, const Proc* proc, const void* value, const Proc* other, u32 caller) {
  struct GcRecordEntry* entry = &demo_record.entries[demo_record.count % kGcRecordCapacity];
  entry->kind = kind;
  entry->frame = demo_control.frame;
  entry->proc = (u32)proc;
  entry->value = (u32)value;
  entry->other = (u32)other;
  entry->caller = caller;
  ++demo_record.count;
}

static int is_tree(const Proc* parent) { return (u32)parent < kTreeCount; }

static Proc** newest_child_of(Proc* parent) {
  return is_tree(parent) ? &gProcessRoots[(u32)parent] : &parent->child;
}

static void clear_header(Proc* proc) {
  proc->script = proc->cursor = NULL;
  proc->on_end = proc->on_after = proc->repeat = NULL;
  proc->name = NULL;
  proc->parent = proc->child = proc->newer = proc->older = NULL;
  proc->timer = -1;
  proc->label = 0xFF;
  proc->group = proc->flags = proc->lock = proc->pause = 0;
}

void engine_init(void) {
  record(kGcRecordReset, NULL, NULL, NULL, 0);
  dispatching = NULL;
  for (int slot = 0; slot < kPoolSize; ++slot) {
    clear_header(&gProcesses[slot]);
    gProcessFreeStack[slot] = &gProcesses[slot];
  }
  gProcessFreeStack[kPoolSize] = NULL;
  gProcessFreeTop = gProcessFreeStack;
  for (int tree = 0; tree < kTreeCount; ++tree) gProcessRoots[tree] = NULL;
  for (int index = 1; index < 9; ++index) gProcessOpcodeTables[index] = NULL;
  gProcessOpcodeTables[0] = gProcessDictionary0;
}

static int can_run(const Proc* proc) { return proc->script && !proc->lock && !proc->pause; }

/// Inlined, as in the retail game: no one address sees every dispatch.
static inline __attribute__((always_inline)) void run_script(Proc* proc) {
  // The retail game would hang. This one has to come round again for a debugger that starts late.
  enum { kHung = 20000 };
  Proc* outer = dispatching;
  dispatching = proc;
  for (int run = 0; can_run(proc); ++run) {
    if (run == kHung) machine_restart();
    const u32 header = *proc->cursor;
    record(kGcRecordExec, proc, proc->cursor, NULL, 0);
    if (!gProcessOpcodeTables[header >> 8 & 7][header & 0xFF](proc)) break;
  }
  dispatching = outer;
}

static Proc* allocate(void) {
  if (*gProcessFreeTop) return *gProcessFreeTop++;
  FOR_EACH_SLOT(proc) {
    if (proc->script && proc->flags & kDiscardable) {
      Process_End(proc);
      return allocate();
    }
  }
  machine_restart();  // The retail game writes through a null pointer.
}

Proc* engine_create(const u32* script, Proc* parent) {
  Proc* proc = allocate();
  clear_header(proc);
  proc->script = proc->cursor = script;
  proc->name = gProcessDefaultName;
  proc->flags = kStarting;
  proc->parent = parent;
  if (!is_tree(parent)) proc->group = parent->group;

  Proc** newest = newest_child_of(parent);
  proc->older = *newest;
  if (proc->older) proc->older->newer = proc;
  *newest = proc;

  record(kGcRecordStart, proc, script, parent, blocking_caller ? blocking_caller : CALLER);
  blocking_caller = 0;
  run_script(proc);
  proc->flags &= ~kStarting;
  return proc;
}

Proc* Process_CreateBlocking(const u32* script, Proc* parent) {
  blocking_caller = CALLER;
  Proc* proc = Process_Create(script, parent);
  if (!proc->script) return NULL;
  proc->flags |= kBlocksParent;
  ++parent->lock;
  return proc;
}

static void destroy(Proc* proc, const Proc* target, u32 caller) {
  if (proc->older) destroy(proc->older, target, caller);
  if (proc->child) destroy(proc->child, target, caller);
  if (proc->flags & kEnded) return;
  if (proc->on_end) proc->on_end(proc);
  record(kGcRecordEnd, proc, target, dispatching, caller);
  *--gProcessFreeTop = proc;
  proc->script = NULL;
  proc->repeat = NULL;
  proc->flags |= kEnded;
  if (proc->flags & kBlocksParent) --proc->parent->lock;
}

void engine_end(Proc* proc) {
  if (!proc) return;
  if (proc->newer) proc->newer->older = proc->older;
  if (proc->older) proc->older->newer = proc->newer;
  Proc** newest = newest_child_of(proc->parent);
  if (*newest == proc) *newest = proc->older;
  proc->newer = proc->older = NULL;
  destroy(proc, proc, CALLER);
}

static void take_turn(Proc* proc) {
  for (;;) {
    if (!proc->repeat) run_script(proc);
    if (!proc->repeat) return;
    if (proc->timer < 0 || --proc->timer >= 0) break;
    proc->repeat = NULL;
  }
  proc->repeat(proc);
}

static void update(Proc* proc) {
  if (proc->older) update(proc->older);
  if (!proc->script || proc->pause) return;
  if (!proc->lock && !(proc->flags & kFollowsParent && proc->parent->lock)) {
    take_turn(proc);
    if (proc->flags & kEnded) return;
  }
  if (proc->on_after) proc->on_after(proc);
  if (proc->child) update(proc->child);
}

void engine_run_tree(u32 tree) {
  if (gProcessRoots[tree]) update(gProcessRoots[tree]);
}

Proc* Process_Find(const u32* script) {
  FOR_EACH_SLOT(proc) {
    if (proc->script == script) return proc;
  }
  return NULL;
}

void Process_Goto(Proc* proc, u8 label) {
  for (const u32* at = proc->script; *at; at += *at >> 12 & 15) {
    if ((*at & 0xFFF) == 1 && *at >> 16 == label) {
      proc->cursor = at;
      proc->repeat = NULL;
      return;
    }
  }
}

void Process_Break(Proc* proc) { proc->repeat = NULL; }
