// An event engine with the layout, addresses and behaviour of FE8's, pitfalls and all. It has the
// codes that steer a script, and a few that act on the game. The others do nothing.
#pragma once

#include "engine/proc.h"

struct EventProc {
  u8 header[0x2C];
  /// Runs instead of the script.
  void (*callback)(struct EventProc*);
  const u16* first;
  const u16* script;
  const u16* cursor;
  u16 bits;
  s16 timer;
  s8 text_speed;
  u8 type;
  u8 text_mode;
};
_Static_assert(offsetof(struct EventProc, text_mode) == 0x42, "the retail layout");

enum EventType { EVENT_WORLD_MAP, EVENT_CUTSCENE, EVENT_GAMEPLAY, EVENT_QUIET, EVENT_EPILOGUE = 5 };

enum EventBit {
  EVBIT_BATTLE = 1 << 0,
  EVBIT_HAS_RUN = 1 << 1,
  EVBIT_SKIPPING = 1 << 2,
  EVBIT_NO_SKIP = 1 << 4,
  EVBIT_NO_TEXT_SKIP = 1 << 5,
  EVBIT_NO_HURRY = 1 << 6,
  EVBIT_FADED = 1 << 8,
  EVBIT_MAP_HIDDEN = 1 << 12,
};

/// What a handler returns.
enum EventResult {
  EVENT_STEP,
  EVENT_JUMPED,
  EVENT_STEP_AND_YIELD,
  EVENT_POLL,
  EVENT_CALLED,
  EVENT_OVER,
  EVENT_ERROR,
};

enum { EVENT_CALL_DEPTH = 8, SLOT_RESULT = 0xC, SLOT_QUEUE_LENGTH = 0xD };

struct EventCall {
  const u16* script;
  const u16* at;
};

extern u32 gEventSlots[14], gEventSlotQueue[30], gEventSlotCounter;
extern struct EventCall gEventActiveQueue[EVENT_CALL_DEPTH];
extern const struct ProcCmd ProcScr_StdEventEngine[];

/// Clears the engine's variables.
void Event_Init(void);
/// Starts the script, or makes it wait for the event that is running.
void CallEvent(const void* script, enum EventType type);
void EventEngine_CreateBattle(const void* script);
void SetFlag(int flag, bool on);
bool CheckFlag(int flag);

// A cartridge with this engine defines these.
u16 EventHost_KeysHeld(void);
u16 EventHost_KeysPressed(void);
void EventHost_LockGame(int change);
bool EventHost_HasUnit(int character);
/// As a blocking child.
void EventHost_StartFade(bool out, struct Proc* parent);
void EventHost_StartDialogue(int text);
bool EventHost_DialogueIsActive(void);
void EventHost_EndDialogue(void);
void EventHost_StartMove(int character, int x, int y);
bool EventHost_UnitsAreMoving(void);

// Instructions, for an array of u32.
// clang-format off
#define EVENT_HEADER(header, operand) ((header) | (u32)(u16)(operand) << 16)
#define ENDA                    0x0120
#define ENDB                    0x0121
#define ENUF(flag)              EVENT_HEADER(0x0221, flag)
#define ENUT(flag)              EVENT_HEADER(0x0229, flag)
#define CHECK_EVBIT(bit)        EVENT_HEADER(0x0320, bit)
#define CHECK_EVENTID(flag)     EVENT_HEADER(0x0321, flag)
#define SVAL(slot, value)       EVENT_HEADER(0x0540, slot), (u32)(value)
#define SADD(to, left, right)   EVENT_HEADER(0x0620, (to) | (left) << 4 | (right) << 8)
#define SENQUEUE(slot)          EVENT_HEADER(0x0720, slot)
#define SDEQUEUE(slot)          EVENT_HEADER(0x0722, slot)
#define LABEL(label)            EVENT_HEADER(0x0820, label)
#define GOTO(label)             EVENT_HEADER(0x0920, label)
#define CALL(script)            0x0A40, (u32)(script)
#define BEQ(label, left, right) EVENT_HEADER(0x0C40, label), EVENT_HEADER(left, right)
#define BNE(label, left, right) EVENT_HEADER(0x0C41, label), EVENT_HEADER(left, right)
#define ASMC(routine)           0x0D40, (u32)(routine)
#define STAL(frames)            EVENT_HEADER(0x0E20, frames)
#define COUNTER_CHECK(counter)  EVENT_HEADER(0x0F20, counter)
#define COUNTER_SET(counter, n) EVENT_HEADER(0x0F21, (counter) | (n) << 8)
#define COUNTER_DEC(counter)    EVENT_HEADER(0x0F23, counter)
#define FADU(speed)             EVENT_HEADER(0x1720, speed)
#define FADI(speed)             EVENT_HEADER(0x1721, speed)
#define TEXTSTART               0x1A20
#define TEXTSHOW(text)          EVENT_HEADER(0x1B20, text)
#define REMA                    0x1B22
#define TEXTEND                 0x1D20
#define CLEAN                   0x2220
#define MOVE(speed, unit, x, y) EVENT_HEADER(0x2F40, speed), EVENT_HEADER(unit, (x) | (y) << 8)
#define ENUN                    0x3020
#define CHECK_EXISTS(unit)      EVENT_HEADER(0x3320, unit)
#define REMU(unit)              EVENT_HEADER(0x3420, unit)
#define REVEAL(unit)            EVENT_HEADER(0x3421, unit)
// clang-format on
