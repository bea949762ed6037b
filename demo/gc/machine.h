/// The little of the console that the demo needs.
#pragma once

#include "engine.h"
#include "record.h"

extern volatile struct GcControl demo_control;

enum { kScreenWidth = 640, kScreenHeight = 480 };

/// Two pixels of one colour, as the video interface reads them.
#define COLOUR(y, u, v) ((u32)(y) << 24 | (u) << 16 | (y) << 8 | (v))

/// Fills the exception vectors, and starts the video and its interrupt.
void machine_init(void);
/// Abandons the stack and enters `main` again. Every crash comes here.
_Noreturn void machine_restart(void);
/// Waits for the retrace, and shows what was drawn.
void machine_present(void);
void machine_fill(int x, int y, int width, int height, u32 colour);
