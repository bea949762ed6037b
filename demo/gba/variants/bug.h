// What the variants that commit a bug have in common.
#pragma once

#include "game/game.h"
#include "system/recorder.h"

/// The bug waits this many frames, so that there is a healthy game to look at first.
enum { BUG_DELAY = 120 };

/// Tells the record that `proc` is about to commit the bug, or be its victim.
static inline void Bug_Record(struct Proc* proc) {
  HOLD_INTERRUPTS();
  Record_Add(RECORD_BUG, Proc_Slot(proc), 0, proc->script);
  ALLOW_INTERRUPTS();
}
