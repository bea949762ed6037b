/// What the GameCube demo tells a test about itself, and the knobs that a test may turn.
///
/// Host code includes this too. Every field is a big-endian word in the guest, found by the symbols
/// `demo_record` and `demo_control`. procscope itself never reads either.
#pragma once

#include <stdint.h>

enum GcRecordKind {
  kGcRecordStart = 1,  ///< `value` is the script; `other` is the parent, or a tree below 8.
  kGcRecordExec,       ///< `value` is the instruction, which is about to be dispatched.
  kGcRecordEnd,        ///< `value` is the proc that End was called on; `other` ran its script then.
  kGcRecordReset,      ///< The engine was initialised.
};

struct GcRecordEntry {
  uint32_t kind;
  uint32_t frame;
  uint32_t proc;
  uint32_t value;
  uint32_t other;
  uint32_t caller;  ///< The call to Create or End.
};

enum { kGcRecordCapacity = 1 << 17 };

struct GcRecord {
  uint32_t count;  ///< Entry n is at n % kGcRecordCapacity.
  struct GcRecordEntry entries[kGcRecordCapacity];
};

struct GcControl {
  uint32_t frame;       ///< Frames begun since boot.
  uint32_t last_frame;  ///< The game waits rather than begin a frame past this one.
  uint32_t waiting;     ///< Non-zero while it does so.
  uint32_t restart;     ///< Set it for a soft reset before the next frame.
  uint32_t work;        ///< Rounds of other work in a frame; 0 also turns off drawing.
  uint32_t boots;       ///< One, and one more for each reset or crash.
};

/// A variant commits its bug this many frames after each reset, and resets itself later.
enum { kGcBugFrame = 90 };
