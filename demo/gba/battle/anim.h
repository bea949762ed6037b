// A small driver of battle animations, with the layout, encoding and signals of FE8's.
#pragma once

#include "game/game.h"

struct Anim {
  u16 state;
  s16 x, y, timer;
  u16 tile_base, layer, flags, next_round, signals;
  u8 round_type, frame, queued, queue[7];
  u32 oam_bits;
  const u32* cursor;
  const u32* start;
  u32 unused[8];
};
_Static_assert(sizeof(struct Anim) == 0x48, "the retail slot");
_Static_assert(offsetof(struct Anim, cursor) == 0x20, "the retail cursor");

enum { ANIM_BACK = 0x100, ANIM_RIGHT = 0x200 };
enum { READ_COMMAND = 0x1000, READ_FRAME = 0x2000, READ_STOP = 0x4000, READ_ANY = 0xF000 };
enum { BLOW_HAS_COME = 1, NEXT_ROUND = 2, IN_ROUND = 4, HIT_DEALT = 8, FIRST_ROUND = 0x8000 };
enum { ROUND_HIT = 0, ROUND_DODGE = 4, ROUND_STAND = 6, ROUND_MISS = 9, ROUNDS_END = -1 };

/// This game draws a frame's number as how many pixels the fighter leans forwards.
#define FRAME(number, delay) 0x86000000 | (number) << 16 | (delay), 0, 0
#define C(command) (0x85000000 | 0x##command)
/// With the C01 patch, this repeats the frames before it while the hit lasts.
#define C01_LOOP(frames) (C(01) | 3 * (frames) << 8)
#define STOP 0x80000000

struct BattleAnimation {
  char name[12];
  const u32* modes;
  /// Only the attack: the other modes are the same for all.
  const u32* script;
  u32 unused[3];
};
enum { ANIMATION_FIGHTER, ANIMATION_MAGE, SPELL_EMBER = 0x16 };

// Left front, left back, right front and right back. A pair is for the left and then the right.
extern struct Anim* gAnims[4];
extern struct Anim sAnimPool[];
extern const u32 *gpBanimModesLeft, *gpBanimModesRight;
extern u32 gBanimScrLeft[], gBanimScrRight[], gBanimDoneFlag[2];
extern u32 gEkrHpBarCount, gEfxSpellAnimExists, gEfxBgSemaphore, gEfxTeonoState;
extern s16 gEkrSpellAnimIndex[2], gEkrDistanceType, gAnimRoundData[], gBanimIdx[2];

static inline int Anim_Side(const struct Anim* anim) { return (anim->flags & ANIM_RIGHT) != 0; }
static inline struct Anim* Anim_Opponent(const struct Anim* anim) {
  return gAnims[2 - 2 * Anim_Side(anim)];
}
static inline bool Hit_IsOver(void) { return gEkrHpBarCount == 0 && gEfxSpellAnimExists == 0; }

// anim.c
void Anim_CreateFighters(void);
/// Starts the modes of a round's type, in both layers.
void Anim_SetRoundType(int side, int type);
void AnimUpdateAll(void);

// commands.c
void BattleAIS_ExecCommands(void);

// animations.c. A variant replaces one of the scripts.
extern const u32 BanimScr_Fighter[], BanimScr_Mage[];
/// Returns the offsets of the twelve modes.
const u32* Animation_Unpack(int index, u32* buffer);

// scene.c
void Effect_Hit(struct Anim* target);
void Effect_Spell(struct Anim* caster);
/// The spell's last step. A variant replaces it.
void Spell_Finish(struct Proc* proc);
