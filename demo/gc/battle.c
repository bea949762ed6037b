/// Battles and weather: many short lives.
#include "game.h"

// clang-format off
static void Rain_Place(Proc* proc) { proc->x = (int)roll(620), proc->y = (int)roll(300); }
static void Rain_Fall(Proc* proc) { proc->y += 14; }

const u32 E_Raindrop[] = {
    DISCARDABLE,
    CALL(Rain_Place),
    SET_TIMER(10),
    REPEAT(Rain_Fall),
    END,
};

const u32 E_Weather[] = {
    NAME("Weather"),
  LABEL(0),
    START_CHILD(E_Raindrop),
    SLEEP(2),
    GOTO(0),
    END,
};

static void Spark_Place(Proc* proc) {
  proc->x = world.units[world.actor ^ 1].x + 16;
  proc->y = world.units[world.actor ^ 1].y + 16;
  proc->count = (int)roll(9);
}

static void Spark_Fly(Proc* proc) {
  proc->x += (proc->count % 3 - 1) * 4;
  proc->y += (proc->count / 3 - 1) * 4;
  if (roll(16) == 0) Process_End(proc);
}

const u32 E_Spark[] = {
    CALL(Spark_Place),
    REPEAT(Spark_Fly),
    END,
};

static const u32 E_HitFlash[] = {
    NAME("HitFlash"),
    WAIT_FOR_BREAK,
    END,
};

static void Battle_Recoil(Proc* proc);

/// A battle changes its own repeat callback as it goes.
static void Battle_Lunge(Proc* proc) {
  world.units[world.actor].y -= 4;
  proc->repeat = Battle_Recoil;
}

static void Battle_Recoil(Proc* proc) {
  world.units[world.actor].y += 4;
  proc->repeat = --proc->count ? Battle_Lunge : NULL;
}

static u8 Battle_Aim(Proc* proc, u32 lunges) {
  proc->count = (int)lunges;
  return 1;
}

static u8 Battle_Strike(Proc* proc, u32 sparks, int damage) {
  Unit* foe = &world.units[world.actor ^ 1];
  foe->health = foe->health > damage ? foe->health - damage : 1;
  while (sparks--) Process_Create(E_Spark, proc);
  return 0;
}

static u8 Battle_PauseWeather(Proc* proc) {
  Process_Find(E_Weather)->pause ^= 1;
  return 1;
}

static u8 Battle_IsCritical(Proc* proc) { return roll(4) == 0; }

const u32 E_Battle[] = {
    NAME("Battle"),
    CALL_THIRD_WORD(Battle_PauseWeather),
    CALL_LONG(Battle_Aim, 6),
    REPEAT(Battle_Lunge),
    CALL_YIELD_IF(Battle_IsCritical),
    START_CHILD(E_HitFlash),
    UNNAMED_1(2, 0, 1),
    CALL_BOTH(3, Battle_Strike, 8),
    SLEEP(0),
    BREAK_EACH(E_HitFlash),
    SET_TIMER(2),
    LOOP(1),
    NOP,
  LABEL(1),
    NOP,
    SLEEP(12),
    END_EACH(E_Spark),
    CALL_YIELD_UNLESS(Battle_PauseWeather),
    END,
};
// clang-format on
