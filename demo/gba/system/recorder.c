#include "system/recorder.h"

PLACED(".record") struct GbaRecord gRecord;

/// Only the mixer nests, and it adds no entry, so an entry sees 0 or 1.
static u8 sInterruptDepth;
static u32 sInterruptStarted;
/// Running totals: of all interrupts, and of the timed callbacks' own cycles.
static u32 sInterruptCycles, sTimedCycles;

void Record_Add(enum RecordKind kind, int slot, int other, const void* address) {
  struct RecordEntry* entry = &gRecord.entries[gRecord.count % RECORD_CAPACITY];
  entry->kind = (u8)kind;
  entry->slot = (u8)slot;
  entry->other = (u8)other;
  entry->in_interrupt = sInterruptDepth;
  entry->address = (u32)address;
  // A reader may look between any two instructions, so the entry is whole before it counts.
  __asm__ volatile("" ::: "memory");
  ++gRecord.count;
}

static u32 Cycles(void) {
  for (;;) {
    const u32 high = REG_TIMER_COUNT(3);
    const u32 low = REG_TIMER_COUNT(2);
    if (high == REG_TIMER_COUNT(3)) return high << 16 | low;
  }
}

void Record_EnterInterrupt(void) {
  if (sInterruptDepth == 0) sInterruptStarted = Cycles();
  ++sInterruptDepth;
}

void Record_LeaveInterrupt(void) {
  if (--sInterruptDepth == 0) sInterruptCycles += Cycles() - sInterruptStarted;
}

void Stopwatch_Init(void) {
  REG_TIMER_CONTROL(3) = TIMER_ON | TIMER_CASCADE;
  REG_TIMER_CONTROL(2) = TIMER_ON;
}

void Stopwatch_Start(struct Stopwatch* watch) {
  HOLD_INTERRUPTS();
  watch->started = Cycles();
  watch->interrupt_cycles = sInterruptCycles;
  watch->timed_cycles = sTimedCycles;
  ALLOW_INTERRUPTS();
}

void Stopwatch_Stop(const struct Stopwatch* watch, enum RecordTimer timer, const void* routine) {
  HOLD_INTERRUPTS();
  struct RecordTiming* timing = &gRecord.timings[timer];
  const u32 in_interrupts = sInterruptCycles - watch->interrupt_cycles;
  const u32 nested = sTimedCycles - watch->timed_cycles;
  timing->routine = (u32)routine & ~1U;
  timing->calls += 1;
  timing->interrupted += in_interrupts != 0;
  const u32 inclusive = Cycles() - watch->started - in_interrupts;
  timing->inclusive += inclusive;
  timing->own += inclusive - nested;
  sTimedCycles += inclusive - nested;
  ALLOW_INTERRUPTS();
}
