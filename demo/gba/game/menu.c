// The map menu: a blocking child of the player phase.
#include "game/game.h"
#include "game/text.h"
#include "system/sound.h"

enum { ITEM_MUSIC, ITEM_SAVE, ITEM_END_TURN, ITEM_COUNT };
enum { LEFT = 16, TOP = 1, WIDTH = 13, HEIGHT = 2 * ITEM_COUNT + 1 };

static void Menu_Draw(int chosen) {
  const char* labels[ITEM_COUNT];
  labels[ITEM_MUSIC] = gGame.muted ? "MUSIC OFF" : "MUSIC ON";
  labels[ITEM_SAVE] = "SAVE";
  labels[ITEM_END_TURN] = "END TURN";
  Text_DrawWindow(LEFT, TOP, WIDTH, HEIGHT);
  for (int item = 0; item < ITEM_COUNT; ++item)
    Text_Print(LEFT + 3, TOP + 1 + 2 * item, labels[item]);
  Text_Print(LEFT + 1, TOP + 1 + 2 * chosen, ">");
}

static void Menu_Open(struct Proc* proc) {
  Proc_BlockEachMarked(MARK_WEATHER);
  proc->y = 0;
  Menu_Draw(proc->y);
  Sound_PlayBlip(7);
}

static void Menu_Choose(struct Proc* proc) {
  Sound_PlayBlip(9);
  if (proc->y == ITEM_MUSIC) {
    gGame.muted = !gGame.muted;
    return;
  }
  if (proc->y == ITEM_SAVE) Save_Store();
  if (proc->y == ITEM_END_TURN) Proc_Goto(proc->parent, LABEL_PHASE_OVER);
  Proc_Break(proc);
}

static void Menu_Loop(struct Proc* proc) {
  const u16 keys = gGame.keys_pressed;
  if ((keys & KEY_UP) && proc->y > 0) --proc->y;
  if ((keys & KEY_DOWN) && proc->y < ITEM_COUNT - 1) ++proc->y;
  if (keys & KEY_A) Menu_Choose(proc);
  if (keys & KEY_B) Proc_Break(proc);
  if (keys != 0) Menu_Draw(proc->y);
}

static void Menu_Close(struct Proc* proc) {
  (void)proc;
  Text_Clear(LEFT, TOP, WIDTH, HEIGHT);
  Proc_UnblockEachMarked(MARK_WEATHER);
}

const struct ProcCmd ProcScr_Menu[] = {
    PROC_NAME("Menu"),
    PROC_CALL(Menu_Open),
    PROC_SET_END_CB(Menu_Close),
    // The key that opened it is still new in this frame.
    PROC_SLEEP(1),
    PROC_REPEAT(Menu_Loop),
    PROC_END,
};
