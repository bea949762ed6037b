// Runs one scenario on the demo's engine, with no game around it.
#include "engine/ap.h"
#include "system/recorder.h"
#include "system/sprites.h"
#include "vectors/case.h"

/// By address, so that the compiler knows nothing of what it holds.
#define CASE ((const struct VectorCase*)VECTOR_CASE_ADDRESS)

static u32 sCalls[VECTOR_CALLBACKS];

void Interrupt_Dispatch(void) {
  REG_IF = IRQ_VBLANK;
  BIOS_IF |= IRQ_VBLANK;
}

static void Note(enum RecordKind kind, int slot, int other, int value) {
  HOLD_INTERRUPTS();
  Record_Add(kind, slot, other, (const void*)value);
  ALLOW_INTERRUPTS();
}

static void Act(const struct VectorAction* action, struct Proc* self) {
  for (; action->verb != VECTOR_DONE; ++action) {
    const struct ProcCmd* script = (const struct ProcCmd*)action->script;
    switch (action->verb) {
      case VECTOR_START: Proc_Start(script, PROC_TREE(action->number)); break;
      case VECTOR_START_BLOCKING: Proc_StartBlocking(script, self); break;
      case VECTOR_BREAK_SELF: Proc_Break(self); break;
      case VECTOR_END_SELF: Proc_End(self); break;
      case VECTOR_END_PARENT: Proc_End(self->parent); break;
      case VECTOR_GOTO: Proc_Goto(self, (int)action->number); break;
      case VECTOR_END: Proc_End(Proc_Find(script)); break;
      case VECTOR_GOTO_IN: Proc_Goto(Proc_Find(script), (int)action->number); break;
    }
  }
}

static u8 Call(int index, int argument, struct Proc* self) {
  const struct VectorCallback* callback = &CASE->callbacks[index];
  const u32 call = ++sCalls[index];
  Note(RECORD_VECTOR_CALLBACK, Proc_Slot(self), index, argument);
  if (callback->on_call == 0 || callback->on_call == call) Act(callback->actions, self);
  return call <= VECTOR_RETURNS ? callback->returns[call - 1] : 0;
}

// clang-format off
#define EACH_CALLBACK(DO) DO(0) DO(1) DO(2) DO(3) DO(4) DO(5) DO(6) DO(7)
#define DEFINE(n) \
  static u8 Callback##n(struct Proc* self) { return Call(n, VECTOR_NONE, self); } \
  static u8 CallbackWithArgument##n(int argument, struct Proc* self) { return Call(n, argument, self); }
#define LIST(n) {(u32)Callback##n, (u32)CallbackWithArgument##n, 0, {{0}}, {0}},
EACH_CALLBACK(DEFINE)
PLACED(".vector_case") const struct VectorCase gVectorCase = {.callbacks = {EACH_CALLBACK(LIST)}};
// clang-format on

static void BeginFrame(u32 frame) {
  Bios_WaitForVBlank();
  Note(RECORD_VECTOR_FRAME, 0, 0, (int)frame);
}

static void RunProcs(void) {
  static const u8 kTrees[] = {1, 2, 3, 5, 4};
  BeginFrame(0);
  Act(CASE->setup, NULL);
  for (u32 frame = 1; frame <= CASE->frames; ++frame) {
    BeginFrame(frame);
    for (int i = 0; i < COUNT_OF(kTrees); ++i) Proc_RunTree(kTrees[i]);
  }
}

static int OffsetOf(const u16* pointer) {
  return pointer != NULL ? (const char*)pointer - (const char*)CASE->data : VECTOR_NONE;
}

static void NoteValue(int which, int value) { Note(RECORD_VECTOR_VALUE, 0, which, value); }

static void NoteAp(const struct Ap* ap, int returned) {
  NoteValue(VECTOR_RETURNED, returned);
  NoteValue(VECTOR_DRAWN, Sprites_Finish() > 0 ? gOamBuffer[0].attributes[2] : VECTOR_NONE);
  NoteValue(VECTOR_TIMER, ap->timer);
  NoteValue(VECTOR_ACCUMULATOR, ap->accumulator);
  NoteValue(VECTOR_CURSOR, OffsetOf(ap->cursor));
  NoteValue(VECTOR_IS_FREE, ap->definition == NULL);
  NoteValue(VECTOR_PARTS, OffsetOf(ap->parts));
  NoteValue(VECTOR_ROT_SCALE, OffsetOf(ap->rot_scale));
  for (int i = 0; i < 4 * VECTOR_MATRICES; ++i) {
    NoteValue(VECTOR_FIRST_MATRIX + i, gOamBuffer[i].matrix);
    gOamBuffer[i].matrix = VECTOR_NONE;
  }
}

static void RunAp(void) {
  for (int i = 0; i < 4 * VECTOR_MATRICES; ++i) gOamBuffer[i].matrix = VECTOR_NONE;
  BeginFrame(0);
  struct Ap* ap = AP_Create(CASE->data, 0);
  AP_SwitchAnimation(ap, (int)CASE->animation);
  ap->step = (u16)CASE->step;
  NoteAp(ap, VECTOR_NONE);
  for (u32 update = 0; update < CASE->frames; ++update) {
    BeginFrame(update + 1);
    if (CASE->switches[update] != VECTOR_NONE) AP_SwitchAnimation(ap, (int)CASE->switches[update]);
    NoteAp(ap, AP_Update(ap, 0, 0));
  }
}

int main(void) {
  REG_WAITCNT = 0x4317;
  Proc_Init();
  AP_ClearAll();
  REG_DISPSTAT = 1 << 3;
  REG_IE = IRQ_VBLANK;
  ALLOW_INTERRUPTS();
  if (CASE->is_ap) {
    RunAp();
  } else {
    RunProcs();
  }
  for (;;) Bios_WaitForVBlank();
}
