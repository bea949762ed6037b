// Beeps on the two square channels and the noise channel.
#pragma once

#include "system/hardware.h"

/// Steps of a pentatonic scale, from middle C.
enum { NOTE_COUNT = 11 };

void Sound_Init(void);
void Sound_PlayMelody(int note);
void Sound_PlayBlip(int note);
void Sound_PlayHit(void);
