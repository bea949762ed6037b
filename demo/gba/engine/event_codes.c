// The event engine's handlers. As in retail, no index is checked.
#include "engine/event.h"

typedef u8 (*EventHandler)(struct EventProc*);

static int SubCode(const struct EventProc* event) { return event->cursor[0] & 0xF; }
static int Operand(const struct EventProc* event, int index) {
  return (s16)event->cursor[1 + index];
}
static u32 Word(const struct EventProc* event) {
  return event->cursor[2] | (u32)event->cursor[3] << 16;
}
static u32 OrSlot2(int value) { return value < 0 ? gEventSlots[2] : (u32)value; }
static bool Skipping(const struct EventProc* event) { return event->bits & EVBIT_SKIPPING; }

static int Character(int unit) { return unit == -3 ? (int)gEventSlots[2] : unit; }

static u32 Divide(u32 left, u32 right, bool remainder) {
  u32 quotient = 0;
  for (int bit = 31; bit >= 0; --bit) {
    if (left >> bit < right) continue;
    left -= right << bit;
    quotient |= 1U << bit;
  }
  return remainder ? left : quotient;
}

// What a cutscene runs after its own end. Bit 0xA is a change of chapter, bit 8 a screen that is
// already dark, and bit 7 the wish for no fade.
// clang-format off
__attribute__((section(".event.redraw"))) static const u32 Event_Redraw[] = {
    CHECK_EVBIT(8), BNE(0, 0xC, 0), CHECK_EVBIT(7), BNE(0x63, 0xC, 0), FADI(16),
    LABEL(0), CLEAN, FADU(16),
    LABEL(0x63), ENDA,
};
__attribute__((section(".event.epilogue"))) static const u32 Event_Epilogue[] = {
    CHECK_EVBIT(0xA), BNE(0, 0xC, 0), CALL(Event_Redraw), GOTO(1),
    LABEL(0), FADI(16), CLEAN,
    LABEL(1), ENDA,
};
// clang-format on

static u8 Event_Nothing(struct EventProc* event) {
  (void)event;
  return EVENT_STEP;
}

static u8 Event_Yield(struct EventProc* event) {
  (void)event;
  return EVENT_STEP_AND_YIELD;
}

static u8 Event_End(struct EventProc* event) {
  if (event->bits & EVBIT_BATTLE) return EVENT_OVER;
  struct EventCall* stack = gEventActiveQueue;
  for (int i = 0; SubCode(event) == 1 && i < EVENT_CALL_DEPTH; ++i) stack[i].script = NULL;
  if (stack[0].script != NULL) {
    event->script = stack[0].script;
    event->cursor = stack[0].at;
    for (int i = 1; i < EVENT_CALL_DEPTH; ++i) {
      stack[i - 1].script = stack[i].script;
      stack[i - 1].at = stack[i].at;
    }
    stack[EVENT_CALL_DEPTH - 1].script = NULL;
    return EVENT_STEP;
  }
  if (event->type != EVENT_CUTSCENE) return EVENT_OVER;
  event->type = EVENT_EPILOGUE;
  event->bits = (event->bits & ~EVBIT_SKIPPING) | EVBIT_NO_SKIP;
  event->script = event->cursor = (const u16*)Event_Epilogue;
  return EVENT_JUMPED;
}

static u8 Event_SetBit(struct EventProc* event) {
  const u32 number = OrSlot2(Operand(event, 0));
  const bool on = SubCode(event) & 8;
  if (SubCode(event) & 1) {
    SetFlag((int)number, on);
  } else {
    event->bits = (u16)((event->bits & ~(1U << number)) | (u32)on << number);
  }
  return EVENT_STEP;
}

static u8 Event_CheckBit(struct EventProc* event) {
  const u32 number = OrSlot2(Operand(event, 0));
  gEventSlots[SLOT_RESULT] =
      SubCode(event) == 1 ? CheckFlag((int)number) : event->bits >> number & 1;
  return EVENT_STEP;
}

static u8 Event_SetSlot(struct EventProc* event) {
  gEventSlots[event->cursor[1]] = Word(event);
  return EVENT_STEP;
}

static u8 Event_Arithmetic(struct EventProc* event) {
  const u32 slots = event->cursor[1];
  const u32 left = gEventSlots[slots >> 4 & 0xF], right = gEventSlots[slots >> 8 & 0xF];
  u32* result = &gEventSlots[slots & 0xF];
  switch (SubCode(event)) {
    case 0: *result = left + right; break;
    case 1: *result = left - right; break;
    case 2: *result = left * right; break;
    case 3: *result = Divide(left, right, false); break;
    case 4: *result = Divide(left, right, true); break;
    case 5: *result = left & right; break;
    case 6: *result = left | right; break;
    case 7: *result = left ^ right; break;
    case 8: *result = left << right; break;
    case 9: *result = left >> right; break;
    default: return EVENT_ERROR;
  }
  return EVENT_STEP;
}

static u8 Event_Queue(struct EventProc* event) {
  volatile u32* queue = gEventSlotQueue;
  if (SubCode(event) < 2) {
    const u32 value = gEventSlots[SubCode(event) == 0 ? event->cursor[1] : 1];
    queue[gEventSlots[SLOT_QUEUE_LENGTH]++] = value;
    return EVENT_STEP;
  }
  gEventSlots[event->cursor[1]] = queue[0];
  const u32 left = --gEventSlots[SLOT_QUEUE_LENGTH];
  for (u32 i = 0; i < left; ++i) queue[i] = queue[i + 1];
  return EVENT_STEP;
}

static u8 Event_Goto(struct EventProc* event) {
  const u16 label = event->cursor[1];
  const volatile u16* at = event->cursor = event->script;
  while (at[0] != 0x0820 || at[1] != label) at += at[0] >> 4 & 0xF;
  event->cursor = (const u16*)at;
  return EVENT_STEP;
}

static u8 Event_Call(struct EventProc* event) {
  struct EventCall* stack = gEventActiveQueue;
  for (int i = EVENT_CALL_DEPTH - 1; i > 0; --i) {
    stack[i].script = stack[i - 1].script;
    stack[i].at = stack[i - 1].at;
  }
  stack[0].script = event->script;
  stack[0].at = event->cursor;
  event->script = event->cursor = (const u16*)OrSlot2((int)Word(event));
  return EVENT_CALLED;
}

static u8 Event_StartEvent(struct EventProc* event) {
  if (SubCode(event) == 0) CallEvent((const void*)OrSlot2((int)Word(event)), event->type);
  return EVENT_STEP;
}

static u8 Event_Branch(struct EventProc* event) {
  const int left = (int)gEventSlots[event->cursor[2]], right = (int)gEventSlots[event->cursor[3]];
  const bool taken[] = {
      left == right, left != right, left >= right, (left > right), left <= right, (left < right)};
  if (SubCode(event) >= COUNT_OF(taken)) return EVENT_ERROR;
  return taken[SubCode(event)] ? Event_Goto(event) : EVENT_STEP;
}

static u8 Event_CallRoutine(struct EventProc* event) {
  if (SubCode(event) == 1 && Skipping(event)) return EVENT_STEP;
  ((ProcFunc)Word(event))((struct Proc*)event);
  return EVENT_STEP_AND_YIELD;
}

static u8 Event_Stall(struct EventProc* event) {
  const bool cut_short = (SubCode(event) & 1) && (EventHost_KeysPressed() & KEY_B);
  if (!Skipping(event) && !cut_short) {
    if (event->timer <= 0) {
      event->timer = (s16)Operand(event, 0);
      return EVENT_POLL;
    }
    const bool hurried =
        (SubCode(event) & 2) && !(event->bits & EVBIT_NO_HURRY) && (EventHost_KeysHeld() & KEY_A);
    event->timer -= hurried ? 4 : 1;
    if (event->timer > 0) return EVENT_POLL;
  }
  event->timer = 0;
  return EVENT_STEP;
}

static u8 Event_Counter(struct EventProc* event) {
  const u32 shift = (event->cursor[1] & 7) * 4;
  u32 value = gEventSlotCounter >> shift & 0xF;
  if (SubCode(event) == 0) gEventSlots[SLOT_RESULT] = value;
  if (SubCode(event) == 1) value = event->cursor[1] >> 8 & 0xF;
  if (SubCode(event) == 2 && value < 15) ++value;
  if (SubCode(event) == 3 && value > 0) --value;
  gEventSlotCounter = (gEventSlotCounter & ~(0xFU << shift)) | value << shift;
  return EVENT_STEP;
}

static u8 Event_ConfigureSkip(struct EventProc* event) {
  enum { ALL = EVBIT_NO_SKIP | EVBIT_NO_TEXT_SKIP | EVBIT_NO_HURRY };
  static const u8 kBits[] = {
      0, ALL, EVBIT_NO_HURRY, EVBIT_NO_SKIP, EVBIT_NO_SKIP | EVBIT_NO_TEXT_SKIP};
  const int mode = event->cursor[1];
  if (mode >= COUNT_OF(kBits)) return EVENT_ERROR;
  event->bits = (event->bits & ~(mode != 0 ? ALL | EVBIT_SKIPPING : ALL)) | kBits[mode];
  return EVENT_STEP;
}

static u8 Event_Fade(struct EventProc* event) {
  if (Skipping(event)) return EVENT_STEP;
  if (SubCode(event) > 3) return EVENT_ERROR;
  const bool out = SubCode(event) & 1;
  event->bits = out ? event->bits | EVBIT_FADED : event->bits & ~EVBIT_FADED;
  EventHost_StartFade(out, (struct Proc*)event);
  return EVENT_STEP_AND_YIELD;
}

static bool ShowsBackground(const struct EventProc* event) {
  return event->text_mode == 1 || event->text_mode == 2;
}

static u8 Event_SetTextMode(struct EventProc* event) {
  if (SubCode(event) > 5) return EVENT_ERROR;
  event->text_mode = (u8)SubCode(event);
  if (ShowsBackground(event)) event->bits |= EVBIT_MAP_HIDDEN;
  return EVENT_STEP_AND_YIELD;
}

static u8 Event_ShowText(struct EventProc* event) {
  if (SubCode(event) == 2) {
    EventHost_EndDialogue();
    return EVENT_STEP_AND_YIELD;
  }
  if (!Skipping(event)) EventHost_StartDialogue((int)OrSlot2(Operand(event, 0)));
  return EVENT_STEP;
}

static u8 Event_AwaitText(struct EventProc* event) {
  if (Skipping(event)) {
    EventHost_EndDialogue();
    return EVENT_STEP_AND_YIELD;
  }
  if (EventHost_DialogueIsActive()) return EVENT_POLL;
  // No text asks a question, so the choice is always the first.
  gEventSlots[SLOT_RESULT] = 1;
  return EVENT_STEP_AND_YIELD;
}

static u8 Event_Background(struct EventProc* event) {
  return ShowsBackground(event) ? EVENT_STEP_AND_YIELD : EVENT_ERROR;
}

static u8 Event_Move(struct EventProc* event) {
  const int character = Character(Operand(event, 1));
  if (EventHost_HasUnit(character)) {
    EventHost_StartMove(character, event->cursor[3] & 0xFF, event->cursor[3] >> 8);
  }
  return EVENT_STEP;
}

static u8 Event_AwaitMoves(struct EventProc* event) {
  (void)event;
  return EventHost_UnitsAreMoving() ? EVENT_POLL : EVENT_STEP_AND_YIELD;
}

static u8 Event_CheckUnit(struct EventProc* event) {
  const bool exists = EventHost_HasUnit(Character(Operand(event, 0)));
  if (SubCode(event) != 0 && SubCode(event) != 2) return exists ? EVENT_STEP : EVENT_ERROR;
  gEventSlots[SLOT_RESULT] = exists;
  return EVENT_STEP;
}

static u8 Event_ChangeUnit(struct EventProc* event) {
  const bool exists = EventHost_HasUnit(Character(Operand(event, 0)));
  return exists || SubCode(event) > 8 ? EVENT_STEP : EVENT_ERROR;
}

#pragma clang diagnostic ignored "-Winitializer-overrides"

__attribute__((section(".event.low"))) const EventHandler gEventLoCmdTable[0x46] = {
    [0x00 ... 0x45] = Event_Nothing,
    [0x01] = Event_End,
    [0x02] = Event_SetBit,
    [0x03] = Event_CheckBit,
    [0x05] = Event_SetSlot,
    [0x06] = Event_Arithmetic,
    [0x07] = Event_Queue,
    [0x09] = Event_Goto,
    [0x0A] = Event_Call,
    [0x0B] = Event_StartEvent,
    [0x0C] = Event_Branch,
    [0x0D] = Event_CallRoutine,
    [0x0E] = Event_Stall,
    [0x0F] = Event_Counter,
    [0x10] = Event_ConfigureSkip,
    [0x17] = Event_Fade,
    [0x1A] = Event_SetTextMode,
    [0x1B] = Event_ShowText,
    [0x1D] = Event_AwaitText,
    [0x21] = Event_Background,
    [0x22] = Event_Yield,
    [0x2F] = Event_Move,
    [0x30] = Event_AwaitMoves,
    [0x33] = Event_CheckUnit,
    [0x34] = Event_ChangeUnit,
};

__attribute__((section(".event.high"))) const EventHandler gEventHiCmdTable[0x50] = {
    [0x00 ... 0x4F] = Event_Nothing,
};
