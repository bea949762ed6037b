// Comes as close to each finding as a game can without deserving it.
#include "game/animations.h"
#include "game/art.h"
#include "variants/bug.h"

enum { LABEL_AGAIN, LABEL_DONE, ALMOST_TOO_LONG = 570, ALMOST_PRESSED = 54, LAPS = 2000 };

static const struct ProcCmd ProcScr_Idle[] = {PROC_BLOCK};

/// Takes 84% of the pool and every AP, and gives them back.
static void Brink_Fill(struct Proc* proc) {
  while (PROC_COUNT - Proc_CountFree() < ALMOST_PRESSED) Proc_Start(ProcScr_Idle, proc);
  for (struct Ap* ap = sAPArray; ap < sAPArray + AP_COUNT; ++ap) {
    if (ap->definition == NULL) AP_Create(&Ap_Flag, LAYER_CURSOR);
  }
  for (struct Ap* ap = sAPArray; ap < sAPArray + AP_COUNT; ++ap) {
    if (ap->definition == (const u16*)&Ap_Flag && ap->layer == LAYER_CURSOR) AP_Delete(ap);
  }
}

static const struct ProcCmd ProcScr_Brink[] = {
    PROC_SLEEP(BUG_DELAY), PROC_CALL(Brink_Fill), PROC_END};

struct Proc* gKept;

/// Uses a kept pointer again, for a new proc in the same slot.
static void Keeper_Replace(struct Proc* proc) {
  Proc_End(gKept);
  gKept = Proc_Start(ProcScr_Idle, proc);
}

static const struct ProcCmd ProcScr_Keeper[] = {
    PROC_LABEL(LABEL_AGAIN),
    PROC_CALL(Keeper_Replace),
    PROC_SLEEP(50),
    PROC_GOTO(LABEL_AGAIN),
    PROC_END,
};

extern const struct ProcCmd ProcScr_Knot[];
static const struct ProcCmd ProcScr_Loop[] = {PROC_WHILE_EXISTS(ProcScr_Knot), PROC_END};
const struct ProcCmd ProcScr_Knot[] = {PROC_START_CHILD_BLOCKING(ProcScr_Loop), PROC_END};

static struct Ap* sHandedOver;

static void Giver_Draw(struct Proc* proc) {
  (void)proc;
  sHandedOver = AP_Create(&Ap_Unit, LAYER_UNITS);
  AP_SwitchAnimation(sHandedOver, UNIT_ANIMATIONS - 1);
  AP_Update(sHandedOver, 0, SCREEN_HEIGHT);
}

static void Taker_Delete(struct Proc* proc) {
  (void)proc;
  AP_Delete(sHandedOver);
}

static const struct ProcCmd ProcScr_Giver[] = {PROC_CALL(Giver_Draw), PROC_END};

/// Cuts a circle of waits, and deletes an AP whose owner is gone, just in time.
static const struct ProcCmd ProcScr_Rescue[] = {
    PROC_SLEEP(10),
    PROC_START_CHILD(ProcScr_Knot),
    PROC_START_CHILD(ProcScr_Giver),
    PROC_SLEEP(ALMOST_TOO_LONG),
    PROC_END_EACH(ProcScr_Loop),
    PROC_CALL(Taker_Delete),
    PROC_END,
};

static void Counter_Begin(struct Proc* proc) { proc->timer = LAPS; }

static void Counter_Step(struct Proc* proc) {
  if (--proc->timer == 0) Proc_Goto(proc, LABEL_DONE);
}

/// Loops for some frames without yielding, but gets to its end.
static const struct ProcCmd ProcScr_Counter[] = {
    PROC_SLEEP(2 * BUG_DELAY),
    PROC_CALL(Counter_Begin),

    PROC_LABEL(LABEL_AGAIN),
    PROC_CALL(Counter_Step),
    PROC_GOTO(LABEL_AGAIN),

    PROC_LABEL(LABEL_DONE),
    PROC_END,
};

static void Heir_Start(struct Proc* proc) { Proc_Start(ProcScr_Idle, proc->parent); }

/// Its end callback starts a proc, but under a parent that lives on.
static const struct ProcCmd ProcScr_Testator[] = {
    PROC_SET_END_CB(Heir_Start), PROC_SLEEP(5), PROC_END};

void Variant_Start(void) {
  Proc_Start(ProcScr_Brink, PROC_TREE(1));
  Proc_Start(ProcScr_Keeper, PROC_TREE(3));
  Proc_Start(ProcScr_Rescue, PROC_TREE(3));
  Proc_Start(ProcScr_Counter, PROC_TREE(3));
  Proc_Start(ProcScr_Testator, PROC_TREE(3));
}
