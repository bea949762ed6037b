// A blow and a counter-blow, played by battle animations, and the effects that those wait for.
#include "battle/anim.h"
#include "game/animations.h"
#include "game/art.h"
#include "system/sound.h"

enum { DAMAGE = 3, MISS_CHANCE = 6, BAR_FRAMES = 16 };

static struct {
  struct Unit* unit;
  /// Where it stands, and the direction of its opponent.
  int x, y, step_x, step_y;
} sSides[2];

static void Effect_Burst(const void* definition, int animation, const struct Unit* unit) {
  APProc_Create(
      definition, unit->x + CELL / 2, unit->y + CELL / 2, TILES_EFFECTS, animation, LAYER_EFFECTS);
}

static u8 HpBar_AwaitSpell(struct Proc* proc) {
  (void)proc;
  return gEfxSpellAnimExists != 0 || gEfxBgSemaphore != 0;
}

static void HpBar_Finish(struct Proc* proc) {
  (void)proc;
  --gEkrHpBarCount;
}

static const struct ProcCmd ProcScr_efxHPBar[] = {
    PROC_NAME("efxHPBar"),
    PROC_SLEEP(BAR_FRAMES),
    PROC_WHILE(HpBar_AwaitSpell),
    PROC_CALL(HpBar_Finish),
    PROC_END,
};

void Effect_Hit(struct Anim* target) {
  target->signals |= BLOW_HAS_COME | HIT_DEALT;
  ++gEkrHpBarCount;
  Proc_Start(ProcScr_efxHPBar, PROC_TREE(3));
  if (target->round_type == ROUND_DODGE) return;
  struct Unit* unit = sSides[Anim_Side(target)].unit;
  unit->hp = unit->hp > DAMAGE ? unit->hp - DAMAGE : 0;
  Effect_Burst(&Ap_Star, STAR_BURST, unit);
  Sound_PlayHit();
}

static void Spell_Hit(struct Proc* proc) {
  Effect_Burst(&Ap_Sparkle, SPARKLE_BURST, proc->target);
  Effect_Hit(gAnims[proc->target == sSides[0].unit ? 0 : 2]);
}

__attribute__((weak)) void Spell_Finish(struct Proc* proc) {
  (void)proc;
  gEfxSpellAnimExists = 0;
}

static const struct ProcCmd ProcScr_efxEmber[] = {
    PROC_NAME("efxEmber"),
    PROC_SLEEP(12),
    PROC_CALL(Spell_Hit),
    PROC_SLEEP(20),
    PROC_CALL(Spell_Finish),
    PROC_END,
};

void Effect_Spell(struct Anim* caster) {
  gEfxSpellAnimExists = 1;
  Proc_Start(ProcScr_efxEmber, PROC_TREE(3))->target = sSides[1 - Anim_Side(caster)].unit;
}

static void ekrBattle_Begin(struct Proc* proc) {
  (void)proc;
  for (int side = 0; side < 2; ++side) {
    gAnims[2 * side]->signals = FIRST_ROUND;
    gBanimDoneFlag[side] = 0;
  }
}

static void ekrBattleInRoundIdle(struct Proc* proc) {
  AnimUpdateAll();
  BattleAIS_ExecCommands();
  for (int side = 0; side < 2; ++side) {
    const int lean = gAnims[2 * side]->frame;
    sSides[side].unit->x = sSides[side].x + lean * sSides[side].step_x;
    sSides[side].unit->y = sSides[side].y + lean * sSides[side].step_y;
  }
  if (gBanimDoneFlag[0] && gBanimDoneFlag[1]) Proc_Break(proc);
}

static void ekrBattle_OnEnd(struct Proc* proc) {
  (void)proc;
  --gGame.lock;
}

static const struct ProcCmd gProc_ekrBattle[] = {
    PROC_NAME("ekrBattle"),
    PROC_SET_END_CB(ekrBattle_OnEnd),
    PROC_SLEEP(8),
    PROC_CALL(ekrBattle_Begin),
    PROC_REPEAT(ekrBattleInRoundIdle),
    PROC_SLEEP(16),
    PROC_END,
};

/// Holds up a phase in tree 2 for the battle, which runs in tree 3.
static const struct ProcCmd ProcScr_AwaitBattle[] = {PROC_WHILE_EXISTS(gProc_ekrBattle), PROC_END};

static int Sign(int value) { return (value > 0) - (value < 0); }

static void Side_Load(int side, struct Unit* unit, const struct Unit* opponent) {
  sSides[side].unit = unit;
  sSides[side].x = unit->x;
  sSides[side].y = unit->y;
  sSides[side].step_x = Sign(opponent->x - unit->x);
  sSides[side].step_y = Sign(opponent->y - unit->y);
  gBanimIdx[side] = unit->class == CLASS_MAGE ? ANIMATION_MAGE : ANIMATION_FIGHTER;
  gEkrSpellAnimIndex[side] = unit->class == CLASS_MAGE ? SPELL_EMBER : 0;
}

/// The left side strikes first, and the right strikes back if it still stands. Only that may miss.
static void Rounds_Plan(const struct Unit* target) {
  const bool misses = target->class != CLASS_MAGE && Game_Random(MISS_CHANCE) == 0;
  s16* round = gAnimRoundData;
  *round++ = ROUND_HIT;
  *round++ = ROUND_STAND;
  if (target->hp > DAMAGE) {
    *round++ = misses ? ROUND_DODGE : ROUND_STAND;
    *round++ = misses ? ROUND_MISS : ROUND_HIT;
  }
  round[0] = round[1] = ROUNDS_END;
}

void Battle_Start(struct Unit* attacker, struct Unit* target, struct Proc* parent) {
  Side_Load(0, attacker, target);
  Side_Load(1, target, attacker);
  Rounds_Plan(target);
  gpBanimModesLeft = Animation_Unpack(gBanimIdx[0], gBanimScrLeft);
  gpBanimModesRight = Animation_Unpack(gBanimIdx[1], gBanimScrRight);
  gEkrDistanceType = 0;
  gEkrHpBarCount = gEfxSpellAnimExists = gEfxBgSemaphore = gEfxTeonoState = 0;
  Anim_CreateFighters();

  ++gGame.lock;
  Proc_Start(gProc_ekrBattle, PROC_TREE(3));
  Proc_StartBlocking(ProcScr_AwaitBattle, parent);
}
