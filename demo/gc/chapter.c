/// The map: phases, the cursor, a menu, and moves.
#include "game.h"

enum { kTile = 40, kMapGroup = 1, kTurns = 2 };

static int toward(int from, int to, int step) {
  return from + (to > from ? step : to < from ? -step : 0);
}

// clang-format off
static void Banner_Grow(Proc* proc) { world.banner = 600 - proc->timer * 50; }
static void Banner_Hide(Proc* proc) { world.banner = 0; }

static const u32 E_PhaseBanner[] = {
    NAME("PhaseBanner"),
    ON_END(Banner_Hide),
    SET_TIMER(12),
    REPEAT(Banner_Grow),
    SLEEP(8),
    UNLOCK_PARENT,
    SLEEP(4),
    END,
};

static void Cursor_Follow(Proc* proc) {
  world.cursor_x = toward(world.cursor_x, world.units[world.actor].x, 4);
  world.cursor_y = toward(world.cursor_y, world.units[world.actor].y, 4);
}

static const u32 E_Cursor[] = {
    NAME("Cursor"),
    UNIQUE_WEAK,
    FOLLOW_PARENT_LOCK,
    REPEAT(Cursor_Follow),
    END,
};

static void Unit_Breathe(Proc* proc) { ++proc->count; }

static const u32 E_UnitModel[] = {
    GROUP(kMapGroup),
  LABEL(0),
    CALL(Unit_Breathe),
    SLEEP(6),
    GOTO(0),
    END,
};

static void Menu_Open(Proc* proc) { world.menu_open = 1, world.menu_row = 0; }
static void Menu_Close(Proc* proc) { world.menu_open = 0; }
static u8 Menu_MovesOn(Proc* proc) { return world.menu_row < 2 && roll(3) && ++world.menu_row; }

static const u32 E_MenuItem[] = {
    BLOCK,
    END,
};

static const u32 E_UnitMenu[] = {
    NAME("UnitMenu"),
    ON_END(Menu_Close),
    CALL(Menu_Open),
    START_CHILD(E_MenuItem),
    START_CHILD(E_MenuItem),
    START_CHILD(E_MenuItem),
  LABEL(0),
    SLEEP(8),
    GOTO_IF(0, Menu_MovesOn),
    END,
};

static void Move_Choose(Proc* proc) {
  const Unit* foe = &world.units[world.actor ^ 1];
  proc->x = toward(world.units[world.actor].x, foe->x + (world.side ? kTile : -kTile), kTile);
  proc->y = (int)roll(2) * kTile + (world.actor / 2) * 2 * kTile + kTile;
}

static void Move_Step(Proc* proc) {
  Unit* unit = &world.units[world.actor];
  unit->x = toward(unit->x, proc->x, 4);
  unit->y = toward(unit->y, proc->y, 4);
  if (unit->x == proc->x && unit->y == proc->y) Process_Break(proc);
}

static const u32 E_UnitMove[] = {
    NAME("UnitMove"),
    CALL(Move_Choose),
    REPEAT(Move_Step),
    END,
};

static void Phase_Begin(Proc* proc) { world.actor = world.side; }
static u8 Phase_IsPlayers(Proc* proc) { return world.side == 0; }
static u8 Phase_Fights(Proc* proc) { return roll(3) != 0; }

static u8 Phase_NextUnit(Proc* proc) {
  if (world.actor + 2 >= kUnitCount) return 0;
  world.actor += 2;
  return 1;
}

/// A whole group is locked while a battle is on the screen.
static u8 Map_Lock(Proc* self, u32 change) {
  FOR_EACH_SLOT(proc) {
    if (proc->script && proc->group == kMapGroup) proc->lock += (u8)change;
  }
  return 1;
}

static const u32 E_Phase[] = {
    NAME("Phase"),
    CALL(Phase_Begin),
    START_BLOCKING(E_PhaseBanner),
    START_CHILD(E_Cursor),
  LABEL(0),
    START_CHILD(E_Cursor),
    START_CHILD(E_UnitMove),
    WHILE_NAMED("UnitMove"),
    GOTO_UNLESS(1, Phase_IsPlayers),
    START_BLOCKING(E_UnitMenu),
  LABEL(1),
    GOTO_UNLESS(2, Phase_Fights),
    CALL_SHORT(1, Map_Lock),
    START_ROOT(4, E_Battle),
    WHILE_EXISTS(E_Battle),
    CALL_SHORT(-1, Map_Lock),
  LABEL(2),
    GOTO_IF(0, Phase_NextUnit),
    END,
};

static void Map_Load(Proc* proc) {
  world.on_map = 1;
  world.side = world.turn = world.actor = world.cursor_x = world.cursor_y = 0;
  for (int index = 0; index < kUnitCount; ++index) {
    Unit* unit = &world.units[index];
    unit->x = (index & 1 ? 9 : 5) * kTile;
    unit->y = (index | 1) * kTile;
    unit->health = kFullHealth;
    Process_Create(E_UnitModel, proc);
  }
}

static void Map_Unload(Proc* proc) {
  world.on_map = 0;
  --Process_Find(GameController)->lock;
}

static u8 Map_NextPhase(Proc* proc) {
  // Two habits of the retail games, neither a bug: ending null, and asking for a missing label.
  Process_End(Process_Find(E_UnitMenu));
  Process_Goto(proc, 99);
  world.side ^= 1;
  return world.side || ++world.turn < kTurns;
}

static const u32 E_ChapterEnd[] = {
    END_NAMED("Weather"),
    START_BLOCKING(E_FadeOut),
    END,
};

PLACED(map) const u32 E_BMapMain[] = {
    NAME("E_BMapMain"),
    ON_END(Map_Unload),
    CALL(Map_Load),
    UNNAMED_3(1, 0, 1, 2),
    UNNAMED_2(1, 2, 7),
    START_ROOT(6, E_Weather),
    START_BLOCKING(E_FadeIn),
  LABEL(0),
    START_BLOCKING(E_Phase),
    GOTO_IF(0, Map_NextPhase),
    CHANGE_SCRIPT(E_ChapterEnd),
    END,
};
// clang-format on
