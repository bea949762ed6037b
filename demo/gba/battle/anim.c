// Reads the fighters' scripts.
#include "battle/anim.h"

static const u32 BanimScr_Empty[] = {FRAME(0, 1), STOP};

void Anim_CreateFighters(void) {
  for (int i = 0; i < 4; ++i) {
    struct Anim* anim = gAnims[i] = &sAnimPool[i];
    anim->state = 1;
    anim->x = anim->y = 0;
    anim->flags = (i & 1 ? ANIM_BACK : 0) | (i & 2 ? ANIM_RIGHT : 0);
    anim->next_round = anim->signals = anim->frame = 0;
  }
  Anim_SetRoundType(0, ROUND_STAND);
  Anim_SetRoundType(1, ROUND_STAND);
}

void Anim_SetRoundType(int side, int type) {
  static const u8 kModes[] = {1, 3, 5, 6, 7, 8, 9, 10, 11, 12};
  const u32* offsets = side == 0 ? gpBanimModesLeft : gpBanimModesRight;
  const u32* mode = (side == 0 ? gBanimScrLeft : gBanimScrRight) + offsets[kModes[type] - 1] / 4;
  for (int layer = 0; layer < 2; ++layer) {
    struct Anim* anim = gAnims[2 * side + layer];
    anim->start = anim->cursor = layer == 0 ? mode : BanimScr_Empty;
    anim->round_type = type;
    anim->timer = anim->queued = 0;
    anim->flags &= ~READ_ANY;
  }
}

static void Anim_Read(struct Anim* anim) {
  const u32 word = *anim->cursor;
  const u8 command = word;
  anim->flags &= ~READ_ANY;
  anim->timer = 1;
  if (word == STOP) {
    anim->flags |= READ_STOP;
  } else if (word >> 24 == 0x86) {
    anim->flags |= READ_FRAME;
    anim->frame = word >> 16;
    anim->timer = (s16)word;
    anim->cursor += 3;
  } else if (command == 0x01 && (word & 0xFF00) != 0 && !Hit_IsOver()) {
    anim->cursor -= word >> 8 & 0xFF;
  } else {
    anim->flags |= READ_COMMAND;
    anim->queue[anim->queued++] = command;
    // C01 to C05 hold, until the command pass moves the cursor.
    if (command > 0x05) ++anim->cursor;
  }
}

void AnimUpdateAll(void) {
  for (int i = 0; i < 4; ++i) {
    struct Anim* anim = gAnims[i];
    if (anim->timer == 0 || --anim->timer == 0) Anim_Read(anim);
  }
}
