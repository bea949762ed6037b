// The cartridge's own account of what its engine did, for tests to hold procscope against.
// The cartridge and the host both include this file, so it has fixed-width fields and no pointers.
#pragma once

#include <stdint.h>

enum {
  /// The same in every build, so that no symbols are needed to find it.
  RECORD_ADDRESS = 0x02030000,
  RECORD_CAPACITY = 4096,
  /// Added to a tree's index where an entry has a tree for a parent.
  RECORD_TREE = 0x80,
};

enum RecordKind {
  /// `address` is the script, and `other` the parent's slot.
  RECORD_START = 1,
  /// `address` is the instruction.
  RECORD_EXEC,
  /// `address` is the script.
  RECORD_END,
  /// `slot` is an AP's, and `address` its definition.
  RECORD_AP_START,
  RECORD_AP_END,
  /// A soft reset is under way. A frame later it wipes this record too.
  RECORD_RESET,
  /// A variant is about to commit its bug. `address` is the script of the proc in `slot`.
  RECORD_BUG,
  /// Only the vector runner makes these: see vectors/case.h.
  RECORD_VECTOR_FRAME,
  RECORD_VECTOR_CALLBACK,
  RECORD_VECTOR_VALUE,
};

struct RecordEntry {
  uint8_t kind;
  uint8_t slot;
  uint8_t other;
  uint8_t in_interrupt;
  uint32_t address;
};

/// The callbacks that time themselves with the hardware timers.
enum RecordTimer {
  /// Wind_Blow, which calls nothing.
  RECORD_TIMER_WIND,
  /// Survey_Update, which starts a proc that runs Probe_Measure before the start returns.
  RECORD_TIMER_SURVEY,
  RECORD_TIMER_PROBE,
  RECORD_TIMER_COUNT,
};

struct RecordTiming {
  /// Without the Thumb bit.
  uint32_t routine;
  uint32_t calls;
  /// How many of the calls an interrupt cut into.
  uint32_t interrupted;
  /// Cycles without the timed callbacks nested in it, and with them. Neither counts interrupts.
  uint32_t own, inclusive;
};

struct GbaRecord {
  /// How many entries were ever made. Entry n is at n % RECORD_CAPACITY.
  uint32_t count;
  /// How many VBlanks came before the main loop had finished its frame.
  uint32_t lag_frames;
  struct RecordTiming timings[RECORD_TIMER_COUNT];
  struct RecordEntry entries[RECORD_CAPACITY];
};
