// The proc engine with a pool of eight slots, which the game overflows in its first frames.
#define PROC_COUNT 8

#include "engine/instructions.c"
#include "engine/proc.c"
