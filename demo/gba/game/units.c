// The units on the map: a proc and an AP each.
#include "game/animations.h"
#include "game/art.h"
#include "game/game.h"

enum { WALK_SPEED = 2, WALK_STEP = 0x60, WEARY_STEP = 0x180, WEARY_HP = 3 };

static const struct {
  const char* name;
  u8 x, y, team, class;
} kRoster[UNIT_COUNT] = {
    {"WREN", 4, 4, TEAM_BLUE, CLASS_KNIGHT},
    {"ISOLDE", 3, 2, TEAM_BLUE, CLASS_MAGE},
    {"TOBIN", 4, 7, TEAM_BLUE, CLASS_KNIGHT},
    {"RAIDER", 10, 4, TEAM_RED, CLASS_BRIGAND},
    {"HEXER", 11, 2, TEAM_RED, CLASS_MAGE},
    {"BANDIT", 10, 7, TEAM_RED, CLASS_BRIGAND},
};

static void Unit_Draw(struct Proc* proc) {
  const struct Unit* unit = proc->unit;
  // The art faces right, and the red team comes from there.
  AP_Update(proc->ap, unit->x | (unit->team == TEAM_RED ? OBJ_FLIP_X : 0), unit->y);
  if (unit->hp == 0) Proc_Break(proc);
}

static void Unit_Vanish(struct Proc* proc) {
  APProc_Create(&Ap_Sparkle,
                proc->unit->x + 8,
                proc->unit->y + 8,
                TILES_EFFECTS,
                SPARKLE_BURST,
                LAYER_EFFECTS);
}

static void Unit_OnEnd(struct Proc* proc) {
  AP_Delete(proc->ap);
  proc->unit->ap = NULL;
}

static const struct ProcCmd ProcScr_Unit[] = {
    PROC_NAME("Unit"),
    PROC_MARK(MARK_MAP),
    PROC_SET_END_CB(Unit_OnEnd),
    PROC_REPEAT(Unit_Draw),
    PROC_CALL(Unit_Vanish),
    PROC_END,
};

void Units_Deploy(struct Proc* parent) {
  for (int i = 0; i < UNIT_COUNT; ++i) {
    struct Unit* unit = &gGame.units[i];
    unit->name = kRoster[i].name;
    unit->x = kRoster[i].x * CELL;
    unit->y = kRoster[i].y * CELL;
    unit->hp = UNIT_MAX_HP;
    unit->team = kRoster[i].team;
    unit->class = kRoster[i].class;
    unit->ap = AP_Create(&Ap_Unit, LAYER_UNITS);
    unit->ap->tile_base = OBJ_TILE(FIRST_UNIT_TILE + 2 * i, 1, unit->team);
    unit->ap->graphics = Art_UnitSheet(unit->class);

    struct Proc* proc = Proc_Start(ProcScr_Unit, parent);
    proc->unit = unit;
    proc->ap = unit->ap;
  }
}

struct Unit* Unit_At(int x, int y) {
  for (struct Unit* unit = gGame.units; unit < gGame.units + UNIT_COUNT; ++unit) {
    if (unit->hp > 0 && unit->x == x * CELL && unit->y == y * CELL) return unit;
  }
  return NULL;
}

struct Unit* Unit_FoeBeside(const struct Unit* unit) {
  for (int way = 0; way < 4; ++way) {
    struct Unit* other = Unit_At(unit->x / CELL + kStepX[way], unit->y / CELL + kStepY[way]);
    if (other != NULL && other->team != unit->team) return other;
  }
  return NULL;
}

int Units_Count(enum Team team) {
  int count = 0;
  for (int i = 0; i < UNIT_COUNT; ++i)
    count += gGame.units[i].hp > 0 && gGame.units[i].team == team;
  return count;
}

/// Points the proc's x and y at a neighbour that is a step nearer. Returns false at the goal.
static bool Walk_ChooseWay(struct Proc* proc) {
  const int x = proc->unit->x / CELL;
  const int y = proc->unit->y / CELL;
  for (int way = 0; way < 4; ++way) {
    if (Map_Steps(x + kStepX[way], y + kStepY[way]) < Map_Steps(x, y)) {
      proc->x = kStepX[way] * WALK_SPEED;
      proc->y = kStepY[way] * WALK_SPEED;
      return true;
    }
  }
  return false;
}

static u8 Walk_Advance(struct Proc* proc) {
  struct Unit* unit = proc->unit;
  if (unit->x % CELL == 0 && unit->y % CELL == 0 && !Walk_ChooseWay(proc)) return false;
  unit->x += proc->x;
  unit->y += proc->y;
  return true;
}

static void Walk_Begin(struct Proc* proc) {
  proc->unit->ap->step = WALK_STEP;
  AP_SwitchAnimation(proc->unit->ap, UNIT_WALK);
}

static void Walk_Finish(struct Proc* proc) {
  proc->unit->ap->step = proc->unit->hp <= WEARY_HP ? WEARY_STEP : AP_NORMAL_STEP;
  AP_SwitchAnimation(proc->unit->ap, UNIT_IDLE);
}

static const struct ProcCmd ProcScr_Walk[] = {
    PROC_NAME("Walk"),
    PROC_YIELD,
    PROC_CALL(Walk_Begin),
    PROC_WHILE(Walk_Advance),
    PROC_CALL(Walk_Finish),
    PROC_END,
};

void Unit_StartWalk(struct Unit* unit, struct Proc* parent) {
  Proc_StartBlocking(ProcScr_Walk, parent)->unit = unit;
}
