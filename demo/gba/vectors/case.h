// One scenario for the vector runner. A test writes it into its own copy of the cartridge.
//
// The runner sets the engine up in video frame 0, and runs the scenario's frame n in video frame
// n + 1, after a RECORD_VECTOR_FRAME with n as its `address`. All that happens goes into the
// record: see ../record.h.
#pragma once

#include <stdint.h>

enum {
  VECTOR_CASE_ADDRESS = 0x08020000,
  VECTOR_CALLBACKS = 8,
  VECTOR_ACTIONS = 12,
  VECTOR_RETURNS = 8,
  VECTOR_UPDATES = 32,
  VECTOR_DATA_WORDS = 256,
  VECTOR_MATRICES = 2,
  /// For a frame that was not drawn, a null pointer, a matrix that was not set, or no switch.
  VECTOR_NONE = 0x7FFF,
};

enum VectorVerb {
  VECTOR_DONE,
  VECTOR_START,
  VECTOR_START_BLOCKING,
  VECTOR_BREAK_SELF,
  VECTOR_END_SELF,
  VECTOR_END_PARENT,
  VECTOR_GOTO,
  VECTOR_END,
  VECTOR_GOTO_IN,
};

struct VectorAction {
  uint32_t verb;
  uint32_t script;
  /// A tree or a label.
  uint32_t number;
};

/// Each call is a RECORD_VECTOR_CALLBACK: `other` is its index, and `address` any argument.
struct VectorCallback {
  /// The cartridge fills in these two: the routine for most instructions, and for CALL_ARG.
  uint32_t routine, routine_with_argument;
  /// The call on which it acts, from 1; 0 for every call.
  uint32_t on_call;
  struct VectorAction actions[VECTOR_ACTIONS];
  uint8_t returns[VECTOR_RETURNS];
};

/// An AP's state before its first update, and after each, is a RECORD_VECTOR_VALUE for each of
/// these.
enum VectorValue {
  VECTOR_RETURNED,
  VECTOR_DRAWN,
  VECTOR_TIMER,
  VECTOR_ACCUMULATOR,
  VECTOR_CURSOR,
  VECTOR_IS_FREE,
  VECTOR_PARTS,
  VECTOR_ROT_SCALE,
  VECTOR_FIRST_MATRIX,
  VECTOR_VALUES = VECTOR_FIRST_MATRIX + 4 * VECTOR_MATRICES,
};

struct VectorCase {
  /// After the setup. An AP is updated once in each.
  uint32_t frames;
  struct VectorAction setup[VECTOR_ACTIONS];
  struct VectorCallback callbacks[VECTOR_CALLBACKS];

  /// If this is set, `data` is an AP definition; otherwise it holds scripts.
  uint32_t is_ap;
  uint32_t animation, step;
  /// The animation to switch to before each update.
  uint32_t switches[VECTOR_UPDATES];
  uint32_t data[VECTOR_DATA_WORDS];
};
