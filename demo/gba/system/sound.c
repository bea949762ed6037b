#include "system/sound.h"

enum { RESTART = 0x8000 };
#define PITCH(hertz) (2048 - 131072 / (hertz))
/// A half-duty wave that starts at `volume` of 15 and loses a step every `decay` 64ths of a second.
#define SHAPE(volume, decay) ((volume) << 12 | (decay) << 8 | 0x80)

static const u16 kPitches[NOTE_COUNT] = {PITCH(262),
                                         PITCH(294),
                                         PITCH(330),
                                         PITCH(392),
                                         PITCH(440),
                                         PITCH(523),
                                         PITCH(587),
                                         PITCH(659),
                                         PITCH(784),
                                         PITCH(880),
                                         PITCH(1047)};

void Sound_Init(void) {
  REG_SOUND_POWER = 0x80;
  REG_SOUND_CHANNELS = 0xBB55;
  REG_SOUND_MIX = 2;
  REG_SQUARE1_SWEEP = 8;
}

void Sound_PlayMelody(int note) {
  REG_SQUARE2_SHAPE = SHAPE(4, 5);
  REG_SQUARE2_PITCH = RESTART | kPitches[note];
}

void Sound_PlayBlip(int note) {
  REG_SQUARE1_SHAPE = SHAPE(6, 1);
  REG_SQUARE1_PITCH = RESTART | kPitches[note];
}

void Sound_PlayHit(void) {
  REG_NOISE_SHAPE = SHAPE(9, 1);
  REG_NOISE_PITCH = RESTART | 0x43;
}
