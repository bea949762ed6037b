// What events do to Ember Ford: fades, a line of dialogue, and moves.
#include "event/scene.h"
#include "game/game.h"
#include "game/text.h"

enum { SCENE_DELAY = 120, DIALOGUE_ROW = 15, READING_TIME = 45 };

static bool sRooted;
static struct { int x, y; } sHomes[UNIT_COUNT];

u16 EventHost_KeysHeld(void) { return gGame.keys_held; }
u16 EventHost_KeysPressed(void) { return gGame.keys_pressed; }
void EventHost_LockGame(int change) { gGame.lock += change; }

bool EventHost_HasUnit(int character) {
  return character >= 1 && character <= UNIT_COUNT && gGame.units[character - 1].ap != NULL;
}

void EventHost_StartFade(bool out, struct Proc* parent) {
  Proc_StartBlocking(out ? ProcScr_FadeOut : ProcScr_FadeIn, parent);
}

static int sText;

static void Dialogue_Show(struct Proc* proc) {
  (void)proc;
  Text_DrawWindow(2, DIALOGUE_ROW, TEXT_COLUMNS - 4, 3);
  Text_Print(4,
             DIALOGUE_ROW + 1,
             sText == TEXT_ORDERS   ? "SCOUT THE BANK"
             : sText == TEXT_REPORT ? "THREE OF THEM"
                                    : "PRESS A TO GO ON");
}

static void Dialogue_Hide(struct Proc* proc) {
  (void)proc;
  Text_Clear(2, DIALOGUE_ROW, TEXT_COLUMNS - 4, 3);
}

static void KeyWait_Init(struct Proc* proc) { proc->timer = 0; }

/// The game plays itself, so only a question waits for the key without limit.
static void KeyWait_Loop(struct Proc* proc) {
  const bool read = sText != TEXT_QUESTION && ++proc->timer >= READING_TIME;
  if (read || (gGame.keys_pressed & KEY_A)) Proc_Break(proc);
}

__attribute__((section(".event.key_wait"))) const struct ProcCmd gProcScr_TalkWaitForInput[] = {
    PROC_CALL(KeyWait_Init),
    PROC_REPEAT(KeyWait_Loop),
    PROC_END,
};

__attribute__((section(".event.dialogue"))) const struct ProcCmd gProcScr_Talk[] = {
    PROC_SET_END_CB(Dialogue_Hide),
    PROC_CALL(Dialogue_Show),
    PROC_START_CHILD_BLOCKING(gProcScr_TalkWaitForInput),
    PROC_END,
};

void EventHost_StartDialogue(int text) {
  sText = text;
  Proc_Start(gProcScr_Talk, PROC_TREE(3));
}

bool EventHost_DialogueIsActive(void) { return Proc_Find(gProcScr_Talk) != NULL; }
void EventHost_EndDialogue(void) { Proc_End(Proc_Find(gProcScr_Talk)); }

static int Toward(int from, int to) { return sRooted ? from : from + (from < to) - (from > to); }

static void ScriptedMove_Loop(struct Proc* proc) {
  struct Unit* unit = proc->unit;
  unit->x = Toward(unit->x, proc->x);
  unit->y = Toward(unit->y, proc->y);
  if (unit->x == proc->x && unit->y == proc->y) Proc_Break(proc);
}

static const struct ProcCmd ProcScr_ScriptedMove[] = {
    PROC_NAME("E_MuCtr"),
    PROC_REPEAT(ScriptedMove_Loop),
    PROC_END,
};

void EventHost_StartMove(int character, int x, int y) {
  struct Proc* proc = Proc_Start(ProcScr_ScriptedMove, PROC_TREE(5));
  proc->unit = &gGame.units[character - 1];
  proc->x = x * CELL;
  proc->y = y * CELL;
}

bool EventHost_UnitsAreMoving(void) { return Proc_Find(ProcScr_ScriptedMove) != NULL; }

void Scene_RootUnits(struct Proc* proc) {
  (void)proc;
  sRooted = true;
}

void Scene_PutUnitsBack(struct Proc* proc) {
  (void)proc;
  for (int i = 0; i < UNIT_COUNT; ++i) {
    gGame.units[i].x = sHomes[i].x;
    gGame.units[i].y = sHomes[i].y;
  }
}

static void Scene_Begin(struct Proc* proc) {
  (void)proc;
  for (int i = 0; i < UNIT_COUNT; ++i) {
    sHomes[i].x = gGame.units[i].x;
    sHomes[i].y = gGame.units[i].y;
  }
  CallEvent(Ford_Opening, EVENT_CUTSCENE);
}

static u8 Scene_IsPlaying(struct Proc* proc) {
  (void)proc;
  return Proc_Find(ProcScr_StdEventEngine) != NULL;
}

static const struct ProcCmd ProcScr_Scene[] = {
    PROC_NAME("Scene"),
    PROC_SLEEP(SCENE_DELAY),
    PROC_CALL(Scene_Begin),
    PROC_WHILE(Scene_IsPlaying),
    PROC_END,
};

void Variant_Start(void) {
  Event_Init();
  Proc_Start(ProcScr_Scene, PROC_TREE(3));
}
