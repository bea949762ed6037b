// Writes the cartridge's record.
#pragma once

#include "record.h"
#include "system/hardware.h"

extern struct GbaRecord gRecord;

/// Call it with interrupts held.
void Record_Add(enum RecordKind kind, int slot, int other, const void* address);

/// Brackets an interrupt handler, whose time is then left out of every stopwatch.
void Record_EnterInterrupt(void);
void Record_LeaveInterrupt(void);

struct Stopwatch {
  u32 started;
  u32 interrupt_cycles;
  u32 timed_cycles;
};

/// Sets timers 2 and 3 counting cycles.
void Stopwatch_Init(void);
void Stopwatch_Start(struct Stopwatch* watch);
/// Adds the time since the start to the record.
void Stopwatch_Stop(const struct Stopwatch* watch, enum RecordTimer timer, const void* routine);
