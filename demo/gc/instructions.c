/// The handlers. Each moves the cursor itself, and returns whether the script goes on.
#include "engine.h"
#include "machine.h"

typedef u8 (*Function)(Proc*, u32, int);

#define ARGUMENT(at) ((s16)((at)[0] >> 16))
#define SCRIPT(at) ((const u32*)(at)[1])
#define TEXT(at) ((const char*)(at)[1])
#define FUNCTION(at) ((Handler)(at)[1])

static const u32* take(Proc* proc, int words) {
  proc->cursor += words;
  return proc->cursor - words;
}

static u8 pass_if(Proc* proc, int condition) {
  if (condition) take(proc, 2);
  return condition != 0;
}

static int same_text(const char* a, const char* b) {
  while (*a && *a == *b) ++a, ++b;
  return *a == *b;
}

static Proc* find_named(const char* name) {
  FOR_EACH_SLOT(proc) {
    if (proc->script && same_text(proc->name, name)) return proc;
  }
  return NULL;
}

static Proc* find_twin(const Proc* self) {
  FOR_EACH_SLOT(proc) {
    if (proc != self && proc->script == self->script) return proc;
  }
  return NULL;
}

static u8 op_goto(Proc* proc) {
  Process_Goto(proc, (u8)ARGUMENT(proc->cursor));
  return 1;
}

static u8 goto_if(Proc* proc, int condition) {
  return condition ? op_goto(proc) : pass_if(proc, 1);
}

#define GOES_ON(name, words, effect) \
  static u8 name(Proc* proc) {       \
    const u32* at = proc->cursor;    \
    effect;                          \
    proc->cursor = at + (words);     \
    return 1;                        \
  }

GOES_ON(op_label, 1, proc->label = (u8)ARGUMENT(at))
GOES_ON(op_group, 1, proc->group = (u8)ARGUMENT(at))
GOES_ON(op_name, 2, proc->name = TEXT(at))
GOES_ON(op_on_end, 2, proc->on_end = (Callback)at[1])
GOES_ON(op_on_after, 2, proc->on_after = (Callback)at[1])
GOES_ON(op_follow_parent_lock, 1, proc->flags |= kFollowsParent)
GOES_ON(op_unique_strong, 1, Process_End(find_twin(proc)))
GOES_ON(op_nop, 1, (void)0)
GOES_ON(op_set_timer, 1, proc->timer = ARGUMENT(at))
GOES_ON(op_start_child, 2, Process_Create(SCRIPT(at), proc))
GOES_ON(op_start_root, 2, Process_Create(SCRIPT(at), TREE((u32)ARGUMENT(at))))
GOES_ON(op_end_each, 2, FOR_EACH_SLOT(p) if (p->script == SCRIPT(at)) Process_End(p))
GOES_ON(op_break_each, 2, FOR_EACH_SLOT(p) if (p->script == SCRIPT(at)) Process_Break(p))
GOES_ON(op_end_named, 2, Process_End(find_named(TEXT(at))))
GOES_ON(op_break_named, 2, Proc* named = find_named(TEXT(at)); if (named) Process_Break(named))
GOES_ON(op_discardable, 1, proc->flags |= kDiscardable)
GOES_ON(op_skip, at[0] >> 12 & 15, (void)0)

static u8 op_end(Proc* proc) {
  Process_End(proc);
  return 0;
}

static u8 op_unique_weak(Proc* proc) { return find_twin(proc) ? op_end(proc) : op_nop(proc); }

static u8 op_sleep(Proc* proc) {
  const s16 frames = ARGUMENT(take(proc, 1));
  if (frames) {
    proc->timer = frames;
    proc->repeat = Process_Idle;
  }
  return 0;
}

static u8 op_wait_for_break(Proc* proc) {
  take(proc, 1);
  proc->repeat = Process_Idle;
  return 0;
}

static u8 op_loop(Proc* proc) { return proc->timer >= 0 && --proc->timer == 0 ? op_goto(proc) : 1; }

static u8 op_change_script(Proc* proc) {
  proc->script = proc->cursor = SCRIPT(proc->cursor);
  proc->repeat = NULL;
  return 1;
}

static u8 op_call(Proc* proc) {
  ((Callback)take(proc, 2)[1])(proc);
  return 1;
}

static u8 op_goto_if(Proc* proc) { return goto_if(proc, FUNCTION(proc->cursor)(proc)); }
static u8 op_goto_unless(Proc* proc) { return goto_if(proc, !FUNCTION(proc->cursor)(proc)); }
static u8 op_yield_unless(Proc* proc) { return FUNCTION(take(proc, 2))(proc); }
static u8 op_yield_if(Proc* proc) { return !FUNCTION(take(proc, 2))(proc); }
static u8 op_while(Proc* proc) { return pass_if(proc, !FUNCTION(proc->cursor)(proc)); }
static u8 op_until(Proc* proc) { return pass_if(proc, FUNCTION(proc->cursor)(proc)); }

static u8 op_call_short(Proc* proc) {
  const u32* at = take(proc, 2);
  return ((Function)at[1])(proc, (u32)ARGUMENT(at), 0);
}

static u8 op_call_third_word(Proc* proc) {
  const u32* at = take(proc, 3);
  return ((Function)at[2])(proc, (u32)(s16)at[2], (s16)(at[2] >> 16));
}

static u8 op_call_long(Proc* proc) {
  const u32* at = take(proc, 3);
  return ((Function)at[1])(proc, at[2], ARGUMENT(at));
}

static u8 op_repeat(Proc* proc) {
  proc->repeat = (Callback)take(proc, 2)[1];
  return 0;
}

static u8 op_start_blocking(Proc* proc) {
  Process_CreateBlocking(SCRIPT(proc->cursor), proc);
  take(proc, 2);
  return 0;
}

static u8 op_while_exists(Proc* proc) { return pass_if(proc, !Process_Find(SCRIPT(proc->cursor))); }
static u8 op_while_named(Proc* proc) { return pass_if(proc, !find_named(TEXT(proc->cursor))); }
static u8 op_block(Proc* proc) { return 0; }

static u8 op_unlock_parent(Proc* proc) {
  if (proc->flags & kBlocksParent) --proc->parent->lock;
  proc->flags &= ~kBlocksParent;
  return op_nop(proc);
}

/// Asks a routine of its own whether to stay, as four of the retail handlers do.
static u8 op_while_busy(Proc* proc) { return find_named("Busy") ? 0 : op_nop(proc); }

// clang-format off
PLACED(dictionary0) Handler gProcessDictionary0[40] = {
    op_end,            op_label,          op_group,              op_name,
    op_on_end,         op_on_after,       op_follow_parent_lock, op_unique_weak,
    op_unique_strong,  op_nop,            op_sleep,              op_wait_for_break,
    op_goto,           op_loop,           op_change_script,      op_call,
    op_goto_if,        op_goto_unless,    op_yield_unless,       op_yield_if,
    op_while,          op_until,          op_call_short,         op_call_third_word,
    op_call_long,      op_call_long,      op_repeat,             op_set_timer,
    op_start_child,    op_start_blocking, op_start_root,         op_while_exists,
    op_end_each,       op_break_each,     op_block,              op_unlock_parent,
    op_while_named,    op_end_named,      op_break_named,        op_discardable,
};
// clang-format on

PLACED(dictionary1)
Handler gProcessDictionary1[14] = {[0 ... 3] = op_skip, op_while_busy, [5 ... 13] = op_skip};
PLACED(dictionary2) Handler gProcessDictionary2[12] = {[0 ... 11] = op_skip};

// In the retail game, unrelated code pointers lie on both sides of dictionary 1.
PLACED(table_before) void (*gJumpTableBefore[4])(void) = {[0 ... 3] = machine_restart};
PLACED(table_after) void (*gJumpTableAfter[4])(void) = {[0 ... 3] = machine_restart};
