// Carries out the commands that the front layers have read, and takes them from round to round.
#include "battle/anim.h"

static int NextRoundType(const struct Anim* anim) {
  return gAnimRoundData[2 * anim->next_round + Anim_Side(anim)];
}

static void BeginRound(struct Anim* anim) {
  Anim_SetRoundType(Anim_Side(anim), NextRoundType(anim));
  anim->signals |= IN_ROUND;
  ++anim->next_round;
}

/// Returns whether the cursor is to move past a command that holds.
static bool Command_Run(struct Anim* anim, int command) {
  struct Anim* opponent = Anim_Opponent(anim);
  switch (command) {
    case 0x01:
      if (!(anim->signals & IN_ROUND)) return true;
      if (!(anim->signals & HIT_DEALT) || !Hit_IsOver()) return false;
      anim->signals &= ~(BLOW_HAS_COME | IN_ROUND | HIT_DEALT);
      return true;
    case 0x02:
      if (!(anim->signals & BLOW_HAS_COME)) return false;
      anim->signals &= ~BLOW_HAS_COME;
      return true;
    case 0x03: return true;
    case 0x04:
      anim->signals |= BLOW_HAS_COME | HIT_DEALT;
      if (opponent->round_type == ROUND_DODGE) Effect_Hit(opponent);
      return true;
    case 0x05:
      anim->signals |= BLOW_HAS_COME | HIT_DEALT;
      Effect_Spell(anim);
      return true;
    case 0x06:
      if (NextRoundType(opponent) != ROUNDS_END) opponent->signals |= NEXT_ROUND;
      return false;
    case 0x0D:
      if (anim->round_type != ROUND_DODGE && NextRoundType(anim) != ROUNDS_END) {
        BeginRound(anim);
      } else {
        Anim_SetRoundType(Anim_Side(anim), ROUND_STAND);
      }
      return false;
    case 0x1A: Effect_Hit(opponent); return false;
    default: return false;
  }
}

static void Anim_AtStop(struct Anim* anim) {
  if (NextRoundType(anim) == ROUNDS_END) {
    gBanimDoneFlag[Anim_Side(anim)] = 1;
  } else if (anim->signals & (NEXT_ROUND | FIRST_ROUND)) {
    anim->signals &= ~(NEXT_ROUND | FIRST_ROUND);
    BeginRound(anim);
  }
}

void BattleAIS_ExecCommands(void) {
  for (int side = 0; side < 2; ++side) {
    struct Anim* anim = gAnims[2 * side];
    if (anim->queued != 0 && Command_Run(anim, anim->queue[--anim->queued])) ++anim->cursor;
    anim->flags &= ~(READ_COMMAND | READ_FRAME);
    if (anim->flags & READ_STOP) Anim_AtStop(anim);
  }
}
