// The fighters' scripts.
#include "battle/anim.h"

// clang-format off
__attribute__((weak)) const u32 BanimScr_Fighter[] = {
    C(03), C(07), FRAME(0, 6), FRAME(3, 3), C(04), FRAME(7, 2), C(1A), FRAME(7, 2), C(01),
    FRAME(3, 4), C(06), FRAME(0, 2), C(0D), STOP};

__attribute__((weak)) const u32 BanimScr_Mage[] = {
    C(03), C(07), FRAME(0, 6), C(05), FRAME(1, 4), FRAME(2, 4), C01_LOOP(2),
    FRAME(1, 4), C(06), FRAME(0, 2), C(0D), STOP};

static const struct CommonModes {
  u32 back[4], dodge[14], stand[5], miss[19];
} kCommonModes = {
    {FRAME(0, 1), STOP},
    {C(02), FRAME(0, 1), C(0E), FRAME(0, 2), C(01), FRAME(0, 1), C(0D), STOP},
    {FRAME(0, 1), C(01), STOP},
    {C(03), C(07), FRAME(0, 6), C(04), FRAME(5, 2), C(01), FRAME(2, 4), C(06), FRAME(0, 2), C(0D),
     STOP},
};
// clang-format on

enum {
  BACK = offsetof(struct CommonModes, back),
  DODGE = offsetof(struct CommonModes, dodge),
  STAND = offsetof(struct CommonModes, stand),
  MISS = offsetof(struct CommonModes, miss),
  ATTACK = sizeof(struct CommonModes),
};
static const u32 kModeOffsets[12] = {
    ATTACK, BACK, ATTACK, BACK, ATTACK, ATTACK, DODGE, DODGE, STAND, STAND, STAND, MISS};

const struct BattleAnimation banim_data[] = {
    [ANIMATION_FIGHTER] = {"fighter", kModeOffsets, BanimScr_Fighter, {}},
    [ANIMATION_MAGE] = {"mage", kModeOffsets, BanimScr_Mage, {}},
};

const u32* Animation_Unpack(int index, u32* buffer) {
  const u32* word = (const u32*)&kCommonModes;
  for (int i = 0; i < ATTACK / 4; ++i) *buffer++ = *word++;
  for (word = banim_data[index].script; *word != STOP;) *buffer++ = *word++;
  *buffer = STOP;
  return banim_data[index].modes;
}
