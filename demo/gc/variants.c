/// What a variant adds to the healthy game: a crowd, or the one bug that a finding names. The build
/// defines VARIANT as one of the functions here.
#include "game.h"
#include "machine.h"

/// Long enough for a deadlock to be certain.
enum { kRestartAge = 900 };

static void start_many(const u32* script, int count, Proc* parent) {
  while (count--) Process_Create(script, parent);
}

/// The culprit starts at a fixed age, and the game resets now and then, so that a debugger sees the
/// bug whenever it attaches.
static void commit(u32 age, const u32* culprit) {
  if (age == kGcBugFrame) Process_Create(culprit, TREE(4));
  if (age == kRestartAge) demo_control.restart = 1;
}

void healthy(u32 age) {}

// clang-format off
static u8 Extra_IsBusy(Proc* proc) { return 1; }

static const u32 E_Extra[] = {
    WHILE(Extra_IsBusy),
    END,
};

/// The crowd leaves no room for a chapter, so the game stays where it is.
void crowded(u32 age) {
  if (age != 0) return;
  Process_End(Process_Find(GameController));
  Process_Create(E_Weather, TREE(6));
  start_many(E_Extra, 250, TREE(2));
}

static const u32 E_Busy[] = {
    NAME("Busy"),
    BLOCK,
    END,
};

static const u32 E_Patient[] = {
    NAME("Patient"),
    UNNAMED_1(1, 4, 0),
    END,
};

static Proc* speech;

static void Quest_Talk(Proc* proc) { speech = Process_CreateBlocking(E_Busy, proc); }
static void Quest_GiveReward(Proc* proc) { ++proc->count; }

/// The engine has freed the speech by now.
static void Quest_OnEnd(Proc* proc) { Process_End(speech); }

static const u32 E_Quest[] = {
    NAME("Quest"),
    ON_END(Quest_OnEnd),
    CALL(Quest_Talk),
    CALL(Quest_GiveReward),
    END,
};

/// What the retail game does on purpose, over and over. None of it is a bug.
void habits(u32 age) {
  if (age % 10 != 0 || !gProcessOpcodeTables[1]) return;
  Process_End(Process_Find(E_Quest));
  Process_CreateBlocking(E_Patient, Process_Create(E_Quest, TREE(4)));
}

static const u32 E_Ember[] = {
    NAME("Ember"),
    SLEEP(60),
    END,
};

static void Inferno_Cast(Proc* proc) { start_many(E_Ember, 300, proc); }

static const u32 E_Inferno[] = {
    NAME("Inferno"),
    CALL(Inferno_Cast),
    END,
};

void pool_overflow(u32 age) { commit(age, E_Inferno); }

static const u32 E_Snowflake[] = {
    NAME("Snowflake"),
    DISCARDABLE,
    BLOCK,
    END,
};

/// Fills the pool without overflowing it, because the engine may discard a snowflake.
static void Blizzard_Cast(Proc* proc) { start_many(E_Snowflake, 300, proc); }

static const u32 E_Blizzard[] = {
    NAME("Blizzard"),
    CALL(Blizzard_Cast),
    SLEEP(30),
    END,
};

void pool_pressure(u32 age) { commit(age, E_Blizzard); }

static void Tooltip_CloseTwice(Proc* proc) {
  Proc* box = Process_Create(E_Ember, proc);
  Process_End(box);
  Process_End(box);
}

static const u32 E_Tooltip[] = {
    NAME("Tooltip"),
    CALL(Tooltip_CloseTwice),
    END,
};

void end_dead_proc(u32 age) { commit(age, E_Tooltip); }

static void Popup_Close(Proc* proc) {
  proc->on_end = NULL;
  Process_End(proc);
}

static const u32 E_Popup[] = {
    NAME("Popup"),
    ON_END(Popup_Close),
    BLOCK,
    END,
};

/// The embers end afterwards, which buries the slot too deep in the stack to be reused.
static void Cleanup_FreeTwice(Proc* proc) {
  start_many(E_Ember, 80, proc);
  Process_End(Process_Create(E_Popup, proc));
}

static const u32 E_Cleanup[] = {
    NAME("Cleanup"),
    CALL(Cleanup_FreeTwice),
    END,
};

void double_free(u32 age) { commit(age, E_Cleanup); }

static const u32 E_Afterglow[] = {
    NAME("Afterglow"),
    SLEEP(20),
    END,
};

static void Torch_Gutter(Proc* proc) { Process_Create(E_Afterglow, proc); }

static const u32 E_Torch[] = {
    NAME("Torch"),
    ON_END(Torch_Gutter),
    END,
};

void orphan(u32 age) { commit(age, E_Torch); }

static const u32 E_Shop[] = {
    NAME("Shop"),
  LABEL(1),
    GOTO(2),
    END,
};

void missing_label(u32 age) { commit(age, E_Shop); }

/// One past the end of dictionary 1.
static const u32 E_Convoy[] = {
    NAME("Convoy"),
    UNNAMED_1(1, 14, 0),
    END,
};

void bad_opcode(u32 age) { commit(age, E_Convoy); }

static const u32 E_Forge[] = {
    NAME("Forge"),
    ON_END(0x0801F3A4),
    SLEEP(30),
    END,
};

void bad_callback(u32 age) { commit(age, E_Forge); }

extern const u32 E_Talk[];

static const u32 E_Portrait[] = {
    NAME("Portrait"),
    WHILE_EXISTS(E_Talk),
    END,
};

const u32 E_Talk[] = {
    NAME("Talk"),
    START_BLOCKING(E_Portrait),
    END,
};

void deadlock(u32 age) { commit(age, E_Talk); }

static void Support_Unlock(Proc* proc) { --proc->lock; }

static const u32 E_Support[] = {
    NAME("Support"),
    CALL(Support_Unlock),
    END,
};

void lock_underflow(u32 age) { commit(age, E_Support); }

static volatile u32 disc_is_ready;

static void Loader_WaitForDisc(Proc* proc) {
  while (!disc_is_ready) continue;
}

static const u32 E_Loader[] = {
    NAME("Loader"),
    CALL(Loader_WaitForDisc),
    END,
};

void hang(u32 age) { commit(age, E_Loader); }
// clang-format on

void variant_tick(u32 age) { VARIANT(age); }
