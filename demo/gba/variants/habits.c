// Does more of what the retail games do on purpose. None of it is a bug.
#include "game/animations.h"
#include "game/art.h"
#include "variants/bug.h"

enum { MARK_CREDITS = 9, SCENE_FRAMES = 20 };

static const struct ProcCmd ProcScr_Prop[] = {PROC_BLOCK, PROC_END};
static const struct ProcCmd ProcScr_Speech[] = {PROC_SLEEP(BUG_DELAY), PROC_END};

static void Quest_Talk(struct Proc* proc) { Proc_StartBlocking(ProcScr_Speech, proc); }

static void Quest_GiveReward(struct Proc* proc) {
  struct Proc* sparkle = APProc_Create(&Ap_Flag, 0, SCREEN_HEIGHT, 0, 0, LAYER_CURSOR);
  Proc_End(sparkle);
  Proc_Start(ProcScr_Prop, proc);
  Proc_EndEach(ProcScr_Prop);
}

/// The usual way to block: the cursor then rests on a call that has not run.
static const struct ProcCmd ProcScr_Quest[] = {
    PROC_NAME("Quest"), PROC_CALL(Quest_Talk), PROC_YIELD, PROC_CALL(Quest_GiveReward), PROC_END};

struct Proc* gScenery;

static void Scene_Begin(struct Proc* proc) { gScenery = Proc_Start(ProcScr_Prop, proc); }

/// The engine has freed the scenery by now.
static void Scene_OnEnd(struct Proc* proc) {
  (void)proc;
  Proc_End(gScenery);
}

static const struct ProcCmd ProcScr_Attract[] = {
    PROC_SET_END_CB(Scene_OnEnd), PROC_CALL(Scene_Begin), PROC_SLEEP(SCENE_FRAMES), PROC_END};

static const struct ProcCmd ProcScr_Credit[] = {PROC_MARK(MARK_CREDITS), PROC_BLOCK, PROC_END};

/// A sweep goes up the pool, so it frees the lower proc before the higher one's callback ends it.
static void Credits_Roll(struct Proc* proc) {
  struct Proc* first = Proc_Start(ProcScr_Credit, proc);
  struct Proc* second = Proc_Start(ProcScr_Credit, proc);
  gScenery = first < second ? first : second;
  (first < second ? second : first)->end_callback = Scene_OnEnd;
  Proc_EndEachMarked(MARK_CREDITS);
}

static const struct ProcCmd ProcScr_Credits[] = {
    PROC_SLEEP(2 * SCENE_FRAMES), PROC_CALL(Credits_Roll), PROC_END};

static void Ticker_Loop(struct Proc* proc) { ++proc->timer; }

/// Two scripts, side by side. The first has no END, and the second opens with a label.
PLACED(".rodata.neighbours")
static const struct ProcCmd ProcScr_Ticker[] = {PROC_REPEAT(Ticker_Loop)};
PLACED(".rodata.neighbours")
static const struct ProcCmd ProcScr_Clock[] = {
    PROC_LABEL(0), PROC_NAME("Clock"), PROC_SLEEP(SCENE_FRAMES), PROC_GOTO(0), PROC_END};

void Variant_Start(void) {
  Proc_Start(ProcScr_Quest, PROC_TREE(3));
  Proc_Start(ProcScr_Attract, PROC_TREE(3));
  Proc_Start(ProcScr_Credits, PROC_TREE(3));
  Proc_Start(ProcScr_Ticker, PROC_TREE(3));
  Proc_Start(ProcScr_Clock, PROC_TREE(3));
  Chime_Start();
}
