// A cartridge with no game, which runs one scenario of the event engine.
#include "engine/event.h"
#include "event/vector_case.h"

__attribute__((section(".vector_case"))) const volatile struct EventCase gEventCase = {};

/// The scenario's frame that is under way, and how many it has finished.
volatile u32 gEventFrame, gEventFramesDone;
static u32 sDialogueEnd;

static const struct ProcCmd ProcScr_TwoFrames[] = {PROC_SLEEP(2), PROC_END};

u16 EventHost_KeysHeld(void) {
  return gEventFrame < EVENT_CASE_FRAMES ? gEventCase.keys[gEventFrame] : 0;
}
u16 EventHost_KeysPressed(void) { return EventHost_KeysHeld(); }
void EventHost_LockGame(int change) { (void)change; }
bool EventHost_HasUnit(int character) { return (void)character, false; }
void EventHost_StartDialogue(int text) { sDialogueEnd = text != 0 ? gEventFrame + 3 : 0; }
bool EventHost_DialogueIsActive(void) { return gEventFrame < sDialogueEnd; }
void EventHost_EndDialogue(void) { sDialogueEnd = 0; }
void EventHost_StartMove(int character, int x, int y) { (void)character, (void)x, (void)y; }
bool EventHost_UnitsAreMoving(void) { return false; }

void EventHost_StartFade(bool out, struct Proc* parent) {
  (void)out;
  Proc_StartBlocking(ProcScr_TwoFrames, parent);
}

// The scenarios' two routines for ASMC.
__attribute__((retain, used)) void Routine_f(struct Proc* proc) { (void)proc; }
__attribute__((retain, used)) void Routine_block(struct Proc* proc) {
  EventHost_StartFade(true, proc);
}

void Interrupt_Dispatch(void) {
  const u16 raised = REG_IF & REG_IE;
  REG_IF = raised;
  BIOS_IF |= raised;
}

int main(void) {
  REG_WAITCNT = 0x4317;
  Proc_Init();
  Event_Init();
  REG_DISPSTAT = 1 << 3;
  REG_IE = IRQ_VBLANK;
  ALLOW_INTERRUPTS();
  // A scenario may hang, so it waits for Select: procscope first runs every cartridge on trial.
  while ((~REG_KEYS & KEY_ALL) != KEY_SELECT) Bios_WaitForVBlank();
  for (;;) {
    Bios_WaitForVBlank();
    gEventFrame = gEventFramesDone;
    for (int i = 0; i < EVENT_CASE_CALLS; ++i) {
      const void* script = (const void*)gEventCase.calls[i].script;
      if (script == NULL || gEventCase.calls[i].frame != gEventFrame) continue;
      if (gEventCase.calls[i].type == EVENT_CASE_BATTLE) {
        EventEngine_CreateBattle(script);
      } else {
        CallEvent(script, gEventCase.calls[i].type);
      }
    }
    if (gEventFrame != 0) Proc_RunTree(3);
    ++gEventFramesDone;
  }
}
