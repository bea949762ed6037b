// A blow and a counter-blow, played on the map while the rest of the game is locked.
#include "game/animations.h"
#include "game/art.h"
#include "game/game.h"
#include "system/sound.h"

enum { LUNGE_FRAMES = 6, LABEL_SKIPPED = 7 };

static int Sign(int value) { return (value > 0) - (value < 0); }

// A strike is a state machine that replaces its own repeat callback, as retail battles are.

static void Strike_Recover(struct Proc* proc) {
  proc->unit->x -= proc->x;
  proc->unit->y -= proc->y;
  if (--proc->timer > 0) return;
  AP_SwitchAnimation(proc->unit->ap, UNIT_IDLE);
  Proc_Break(proc);
}

static void Strike_Hit(struct Proc* proc) {
  struct Unit* target = proc->target;
  const int damage = 2 + Game_Random(4);
  target->hp = target->hp > damage ? target->hp - damage : 0;
  APProc_Create(&Ap_Star,
                target->x + CELL / 2,
                target->y + CELL / 2,
                TILES_EFFECTS,
                STAR_BURST,
                LAYER_EFFECTS);
  Sound_PlayHit();
  proc->repeat = Strike_Recover;
}

static void Strike_Lunge(struct Proc* proc) {
  proc->unit->x += proc->x;
  proc->unit->y += proc->y;
  if (++proc->timer == LUNGE_FRAMES) proc->repeat = Strike_Hit;
}

static void Strike_WindUp(struct Proc* proc) {
  proc->x = Sign(proc->target->x - proc->unit->x);
  proc->y = Sign(proc->target->y - proc->unit->y);
  proc->timer = 0;
  AP_SwitchAnimation(proc->unit->ap, UNIT_STRIKE);
  proc->repeat = Strike_Lunge;
}

static const struct ProcCmd ProcScr_Strike[] = {
    PROC_NAME("Strike"),
    PROC_REPEAT(Strike_WindUp),
    PROC_SLEEP(16),
    PROC_END,
};

static void Battle_StrikeAndSwap(struct Proc* proc) {
  struct Unit* attacker = proc->unit;
  if (attacker->hp == 0) return;
  struct Proc* strike = Proc_Start(ProcScr_Strike, proc);
  strike->unit = attacker;
  strike->target = proc->target;
  proc->unit = proc->target;
  proc->target = attacker;
}

static void Battle_Lock(struct Proc* proc) {
  ++gGame.lock;
  // The script has no such label, so this does nothing. Retail code asks for some, too.
  Proc_Goto(proc, LABEL_SKIPPED);
}

static void Battle_Unlock(struct Proc* proc) {
  (void)proc;
  --gGame.lock;
}

static const struct ProcCmd ProcScr_Battle[] = {
    PROC_NAME("Battle"),
    PROC_SET_END_CB(Battle_Unlock),
    PROC_CALL(Battle_Lock),
    PROC_SLEEP(8),
    PROC_CALL(Battle_StrikeAndSwap),
    PROC_WHILE_EXISTS(ProcScr_Strike),
    PROC_CALL(Battle_StrikeAndSwap),
    PROC_WHILE_EXISTS(ProcScr_Strike),
    PROC_END,
};

/// Holds up a phase in tree 2 for the battle, which runs in tree 3.
static const struct ProcCmd ProcScr_AwaitBattle[] = {PROC_WHILE_EXISTS(ProcScr_Battle), PROC_END};

void Battle_Start(struct Unit* attacker, struct Unit* target, struct Proc* parent) {
  struct Proc* battle = Proc_Start(ProcScr_Battle, PROC_TREE(3));
  battle->unit = attacker;
  battle->target = target;
  Proc_StartBlocking(ProcScr_AwaitBattle, parent);
}
