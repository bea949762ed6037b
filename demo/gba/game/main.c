// Power-on, the main loop and the interrupts.
#include "game/art.h"
#include "game/game.h"
#include "game/text.h"
#include "system/calls.h"
#include "system/recorder.h"
#include "system/sound.h"
#include "system/sprites.h"
#include "system/transfers.h"
#include "system/work.h"

enum { RESET_KEYS = KEY_A | KEY_B | KEY_START | KEY_SELECT };
/// In 64 cycles. It does not divide a frame, so in time it cuts into everything.
enum { MIXER_PERIOD = 1301 };

struct Game gGame;
static volatile bool sFrameDone;

__attribute__((weak)) void Variant_Start(void) {}

int Game_Random(int limit) {
  gGame.seed = gGame.seed * 1664525 + 1013904223;
  return (int)((gGame.seed >> 16) * (u32)limit >> 16);
}

static void OnVBlank(void) {
  if (sFrameDone) {
    Sprites_Upload();
    Transfers_Flush();
  } else {
    ++gRecord.lag_frames;
  }
  Proc_RunTree(0);
}

void Interrupt_Dispatch(void) {
  Record_EnterInterrupt();
  const u16 enabled = REG_IE;
  const u16 raised = REG_IF & enabled;
  REG_IF = raised;
  BIOS_IF |= raised;
  if (raised & IRQ_VBLANK) {
    // The mixer may cut into this handler.
    REG_IE = enabled & ~IRQ_VBLANK;
    Interrupt_Nest(OnVBlank);
    REG_IE = enabled;
  }
  if (raised & IRQ_TIMER1) Work_Do(WORK_PERCENT);
  Record_LeaveInterrupt();
}

static void WaitForLine(int line) {
  while (REG_VCOUNT != line) continue;
}

static void SoftReset(void) {
  HOLD_INTERRUPTS();
  Record_Add(RECORD_RESET, 0, 0, NULL);
  // Whoever reads the record between frames gets to see its last entries.
  WaitForLine(SCREEN_HEIGHT - 1);
  WaitForLine(SCREEN_HEIGHT + 1);
  Bios_WipeAndReset();
}

static void ReadKeys(void) {
  const u16 held = ~REG_KEYS & KEY_ALL;
  gGame.keys_pressed = held & ~gGame.keys_held;
  gGame.keys_held = held;
  gGame.idle = held != 0 ? 0 : gGame.idle + 1;
  if ((held & RESET_KEYS) == RESET_KEYS && (gGame.keys_pressed & RESET_KEYS)) SoftReset();
  if (held == SLEEP_KEYS && gGame.keys_pressed != 0) Sleep_UntilKey();
}

static void Debug_Print(const char* text) {
  REG_DEBUG_ENABLE = DEBUG_ENABLE;
  for (volatile char* to = DEBUG_TEXT; *text != '\0';) *to++ = *text++;
  REG_DEBUG_SEND = DEBUG_SEND | DEBUG_LEVEL_INFO;
}

static void PowerOn(void) {
  REG_IE = 0;
  REG_WAITCNT = 0x4317;
  Proc_Init();
  AP_ClearAll();
  Stopwatch_Init();
  Sound_Init();
  Save_Load();
  Art_Load();
  Text_Load();
  gGame.keys_held = KEY_ALL;
  gGame.idle = 1000;

  Proc_Start(ProcScr_GameControl, PROC_TREE(3));
  Variant_Start();

  sFrameDone = true;
  REG_TIMER_COUNT(1) = (u16)-MIXER_PERIOD;
  REG_TIMER_CONTROL(1) = TIMER_ON | TIMER_IRQ | TIMER_BY_64;
  REG_DISPSTAT = 1 << 3;
  REG_IE = IRQ_VBLANK | IRQ_TIMER1;
  ALLOW_INTERRUPTS();
}

int main(void) {
  PowerOn();
  Calls_Init();
  Debug_Print("Ember Ford");
  for (;;) {
    Bios_WaitForVBlank();
    sFrameDone = false;
    ReadKeys();
    Chores_Do();
    Proc_RunTree(1);
    if (gGame.lock == 0) Proc_RunTree(2);
    Proc_RunTree(3);
    Proc_RunTree(5);
    Proc_RunTree(4);
    Sprites_Finish();
    Calls_DoWork(21 * WORK_PERCENT);
    ++gGame.clock;
    sFrameDone = true;
  }
}
