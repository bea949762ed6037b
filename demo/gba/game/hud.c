// The status line, banners and fades.
#include "game/game.h"
#include "game/text.h"
#include "system/sound.h"

enum { HUD_ROW = 18, BANNER_ROW = 7, FADE_FRAMES = 16 };
enum { DARKEN_ALL = 0x00FF, BLEND_RANGE = 0x2442 };

static void Hud_Draw(struct Proc* proc) {
  const struct Unit* unit = Unit_At(gGame.cursor_x, gGame.cursor_y);
  const int shown =
      gGame.victories << 16 | (unit != NULL ? (unit - gGame.units) << 8 | unit->hp : 0);
  if (shown == proc->x) return;
  proc->x = shown;
  Text_DrawBar(HUD_ROW);
  Text_Print(1, HUD_ROW + 1, unit != NULL ? unit->name : "EMBER FORD");
  for (int hp = 0; unit != NULL && hp < UNIT_MAX_HP; ++hp) {
    Text_Print(9 + hp, HUD_ROW + 1, hp < unit->hp ? "*" : "-");
  }
  Text_Print(21, HUD_ROW + 1, "WINS");
  Text_PrintNumber(28, HUD_ROW + 1, gGame.victories);
}

static void Hud_Begin(struct Proc* proc) { proc->x = -1; }

const struct ProcCmd ProcScr_Hud[] = {
    PROC_NAME("Hud"),
    PROC_CALL(Hud_Begin),
    PROC_REPEAT(Hud_Draw),
    PROC_END,
};

static void Banner_Clear(struct Proc* proc) {
  (void)proc;
  Text_Clear(0, BANNER_ROW, TEXT_COLUMNS, 3);
}

static const struct ProcCmd ProcScr_Banner[] = {
    PROC_NAME("Banner"),
    PROC_SET_END_CB(Banner_Clear),
    PROC_SLEEP(30),
    PROC_END,
};

void Banner_Start(const char* text, struct Proc* parent) {
  // There is never one left, and ending a null proc does nothing. Retail code does this all over.
  Proc_End(Proc_Find(ProcScr_Banner));

  int length = 0;
  while (text[length] != '\0') ++length;
  const int left = (TEXT_COLUMNS - length) / 2;
  Text_DrawWindow(left - 2, BANNER_ROW, length + 4, 3);
  Text_Print(left, BANNER_ROW + 1, text);
  Sound_PlayBlip(10);
  Proc_StartBlocking(ProcScr_Banner, parent);
}

static void Fade_Begin(struct Proc* proc) {
  proc->timer = 0;
  REG_BLDCNT = DARKEN_ALL;
}

static void FadeIn_Loop(struct Proc* proc) {
  REG_BLDY = (u16)(FADE_FRAMES - ++proc->timer);
  REG_DISPCNT = 0x1700;  // Three backgrounds and the sprites, whose tiles are mapped in 2D.
  if (proc->timer < FADE_FRAMES) return;
  REG_BLDCNT = BLEND_RANGE;
  REG_BLDALPHA = 0x0A08;
  Proc_Break(proc);
}

static void FadeOut_Loop(struct Proc* proc) {
  REG_BLDY = (u16)++proc->timer;
  if (proc->timer == FADE_FRAMES) Proc_Break(proc);
}

const struct ProcCmd ProcScr_FadeIn[] = {
    PROC_NAME("FadeIn"),
    PROC_CALL(Fade_Begin),
    PROC_REPEAT(FadeIn_Loop),
    PROC_END,
};

const struct ProcCmd ProcScr_FadeOut[] = {
    PROC_NAME("FadeOut"),
    PROC_CALL(Fade_Begin),
    PROC_REPEAT(FadeOut_Loop),
    PROC_END,
};
