// A side's phase: one of its units moves, and fights whoever it ends up beside.
#include "game/animations.h"
#include "game/art.h"
#include "game/game.h"
#include "system/sound.h"
#include "system/work.h"

enum { LABEL_CHOOSE, LABEL_MOVE, LABEL_AUTO };
/// After this many frames without a key, and at least a moment into the phase, blue plays itself.
enum { PATIENCE = 600, MOMENT = 45 };

static u8 Move_Walk(struct Proc* proc) {
  Map_Flood(proc->x, proc->y, proc->unit);
  Unit_StartWalk(proc->unit, proc);
  return false;
}

static u8 Move_Attack(struct Proc* proc) {
  struct Unit* foe = Unit_FoeBeside(proc->unit);
  if (foe != NULL) Battle_Start(proc->unit, foe, proc);
  return foe == NULL;
}

/// Both phases end with a jump to this.
static const struct ProcCmd ProcScr_Move[] = {
    PROC_CALL_2(Move_Walk),
    PROC_CALL_2(Move_Attack),
    PROC_SLEEP(12),
    PROC_END,
};

static struct Unit* AnyUnitOf(enum Team team) {
  for (;;) {
    struct Unit* unit = &gGame.units[Game_Random(UNIT_COUNT)];
    if (unit->hp > 0 && unit->team == team) return unit;
  }
}

static int Distance(int a, int b) { return a > b ? a - b : b - a; }

static int DistanceToFoe(const struct Unit* unit, int x, int y) {
  int nearest = UNREACHABLE;
  for (const struct Unit* foe = gGame.units; foe < gGame.units + UNIT_COUNT; ++foe) {
    if (foe->hp == 0 || foe->team == unit->team) continue;
    const int distance = Distance(x, foe->x / CELL) + Distance(y, foe->y / CELL);
    if (distance < nearest) nearest = distance;
  }
  return nearest;
}

static void Idea_Weigh(struct Proc* proc) {
  (void)proc;
  Work_Do(2 * WORK_PERCENT);
}

static const struct ProcCmd ProcScr_Idea[] = {PROC_CALL(Idea_Weigh), PROC_END};

/// Takes more than a frame, as a real game's AI does, so tree 0 cuts into it and into its procs.
static u8 Ai_Think(int team, struct Proc* proc) {
  struct Unit* unit = AnyUnitOf(team);
  int best = UNREACHABLE * 4;
  proc->unit = unit;
  Map_Flood(unit->x / CELL, unit->y / CELL, unit);
  for (int y = 0; y < MAP_HEIGHT; ++y) {
    for (int x = 0; x < MAP_WIDTH; ++x) {
      if (Map_Steps(x, y) > UNIT_MOVE || (Map_Steps(x, y) > 0 && Unit_At(x, y) != NULL)) continue;
      Proc_Start(ProcScr_Idea, proc);
      const int score = DistanceToFoe(unit, x, y) * 4 + Game_Random(6);
      if (score >= best) continue;
      best = score;
      proc->x = x;
      proc->y = y;
    }
  }
  Map_ShowRange(UNIT_MOVE);
  gGame.cursor_x = proc->x;
  gGame.cursor_y = proc->y;
  return false;
}

static void Phase_HideRange(struct Proc* proc) {
  (void)proc;
  Map_ShowRange(-1);
}

static void Cursor_Begin(struct Proc* proc) {
  proc->ap = AP_Create(&Ap_Cursor, LAYER_CURSOR);
  proc->ap->tile_base = TILES_EFFECTS;
}

static void Cursor_Draw(struct Proc* proc) {
  AP_Update(proc->ap, gGame.cursor_x * CELL + CELL / 2, gGame.cursor_y * CELL + CELL / 2);
}

static void Cursor_OnEnd(struct Proc* proc) { AP_Delete(proc->ap); }

static const struct ProcCmd ProcScr_Cursor[] = {
    PROC_NAME("Cursor"),
    PROC_END_DUPLICATES,
    PROC_CALL(Cursor_Begin),
    PROC_SET_END_CB(Cursor_OnEnd),
    PROC_REPEAT(Cursor_Draw),
    PROC_END,
};

static void MoveCursor(void) {
  static const u16 kKeys[4] = {KEY_RIGHT, KEY_LEFT, KEY_DOWN, KEY_UP};
  for (int way = 0; way < 4; ++way) {
    const int x = gGame.cursor_x + kStepX[way];
    const int y = gGame.cursor_y + kStepY[way];
    if (!(gGame.keys_pressed & kKeys[way])) continue;
    if (x < 0 || x >= MAP_WIDTH || y < 0 || y >= MAP_HEIGHT) continue;
    gGame.cursor_x = x;
    gGame.cursor_y = y;
    Sound_PlayBlip(5);
  }
}

static void PlayerPhase_Begin(struct Proc* proc) { proc->timer = 0; }

static void PlayerPhase_ChooseUnit(struct Proc* proc) {
  MoveCursor();
  struct Unit* unit = Unit_At(gGame.cursor_x, gGame.cursor_y);
  if ((gGame.keys_pressed & KEY_A) && unit != NULL && unit->team == TEAM_BLUE) {
    proc->unit = unit;
    Map_Flood(gGame.cursor_x, gGame.cursor_y, unit);
    Map_ShowRange(UNIT_MOVE);
    Sound_PlayBlip(8);
    Proc_Break(proc);
  } else if (gGame.keys_pressed & (KEY_A | KEY_START)) {
    Proc_StartBlocking(ProcScr_Menu, proc);
  } else if (++proc->timer > MOMENT && gGame.idle > PATIENCE) {
    Proc_Goto(proc, LABEL_AUTO);
  }
}

static void PlayerPhase_ChooseCell(struct Proc* proc) {
  MoveCursor();
  proc->x = gGame.cursor_x;
  proc->y = gGame.cursor_y;
  const int steps = Map_Steps(proc->x, proc->y);
  const bool is_free = steps == 0 || (steps <= UNIT_MOVE && Unit_At(proc->x, proc->y) == NULL);
  if ((gGame.keys_pressed & KEY_A) && is_free) {
    Proc_Goto(proc, LABEL_MOVE);
  } else if ((gGame.keys_pressed & KEY_B) || gGame.idle > PATIENCE) {
    Proc_Goto(proc, LABEL_CHOOSE);
  }
}

const struct ProcCmd ProcScr_PlayerPhase[] = {
    PROC_NAME("PlayerPhase"),
    PROC_CALL(PlayerPhase_Begin),
    PROC_START_CHILD(ProcScr_Cursor),

    PROC_LABEL(LABEL_CHOOSE),
    PROC_CALL(Phase_HideRange),
    PROC_REPEAT(PlayerPhase_ChooseUnit),
    PROC_REPEAT(PlayerPhase_ChooseCell),

    PROC_LABEL(LABEL_AUTO),
    PROC_CALL_ARG(Ai_Think, TEAM_BLUE),
    PROC_SLEEP(30),

    PROC_LABEL(LABEL_MOVE),
    PROC_CALL(Phase_HideRange),
    PROC_END_EACH(ProcScr_Cursor),
    PROC_JUMP(ProcScr_Move),

    PROC_LABEL(LABEL_PHASE_OVER),
    PROC_END,
};

const struct ProcCmd ProcScr_EnemyPhase[] = {
    PROC_NAME("EnemyPhase"),
    PROC_CALL_ARG(Ai_Think, TEAM_RED),
    PROC_SLEEP(20),
    PROC_CALL(Phase_HideRange),
    PROC_JUMP(ProcScr_Move),
};
