// The event proc, the events that wait for it, and the flags.
#include "engine/event.h"

#define IN_SECTION(name) __attribute__((section(".event." name)))

enum { WAITING_COUNT = 16, MARK_EVENT = 6, FIRST_PERMANENT_FLAG = 0x65 };

struct WaitingEvent {
  const void* script;
  u8 type;
  bool used;
};

IN_SECTION("waiting") struct WaitingEvent gEventCallQueue[WAITING_COUNT];
IN_SECTION("slots") u32 gEventSlots[14];
IN_SECTION("queue") u32 gEventSlotQueue[30];
IN_SECTION("counters") u32 gEventSlotCounter;
IN_SECTION("calls") struct EventCall gEventActiveQueue[EVENT_CALL_DEPTH];
IN_SECTION("permanent_flags") u8 gPermanentFlagBits[25];
IN_SECTION("chapter_flags") u8 gChapterFlagBits[5];

/// In event_loop.S.
void EventEngine_OnUpdate(struct Proc* proc);

static void Clear(void* start, u32 size) {
  for (u32 i = 0; i < size; ++i) ((volatile u8*)start)[i] = 0;
}

void Event_Init(void) {
  Clear(gEventCallQueue, sizeof gEventCallQueue);
  Clear(gEventSlots, sizeof gEventSlots);
  Clear(&gEventSlotCounter, sizeof gEventSlotCounter);
  Clear(gEventActiveQueue, sizeof gEventActiveQueue);
  Clear(gPermanentFlagBits, sizeof gPermanentFlagBits);
  Clear(gChapterFlagBits, sizeof gChapterFlagBits);
}

static u8* Flag_Locate(int flag, u8* mask) {
  const bool permanent = flag >= FIRST_PERMANENT_FLAG;
  const int bit = flag - (permanent ? FIRST_PERMANENT_FLAG : 1);
  *mask = flag == 0 || flag == FIRST_PERMANENT_FLAG - 1 ? 0 : (u8)(1 << (bit & 7));
  return (permanent ? gPermanentFlagBits : gChapterFlagBits) + (bit >> 3);
}

void SetFlag(int flag, bool on) {
  u8 mask;
  u8* byte = Flag_Locate(flag, &mask);
  *byte = on ? *byte | mask : *byte & ~mask;
}

bool CheckFlag(int flag) {
  u8 mask;
  const u8* byte = Flag_Locate(flag, &mask);
  return (*byte & mask) != 0;
}

/// Returns whether the script runs in this turn.
bool EventEngine_BeginTurn(struct EventProc* event) {
  const u16 skip_bits = event->bits & (EVBIT_HAS_RUN | EVBIT_SKIPPING | EVBIT_NO_SKIP);
  if (skip_bits == EVBIT_HAS_RUN && (EventHost_KeysPressed() & KEY_START)) {
    if (!(event->bits & EVBIT_FADED)) EventHost_StartFade(true, (struct Proc*)event);
    event->bits |= EVBIT_SKIPPING | EVBIT_FADED;
    return false;
  }
  if (event->callback != NULL) {
    event->callback(event);
    return false;
  }
  event->bits |= EVBIT_HAS_RUN;
  return true;
}

/// Acts on a handler's result, and returns whether the turn goes on. After an error it does.
bool EventEngine_Step(struct EventProc* event, u8 result) {
  if (result == EVENT_STEP || result == EVENT_STEP_AND_YIELD) {
    event->cursor += *event->cursor >> 4 & 0xF;
  }
  if (result == EVENT_OVER) Proc_Break((struct Proc*)event);
  return result != EVENT_STEP_AND_YIELD && result != EVENT_POLL && result != EVENT_OVER;
}

static struct EventProc* Start(const struct ProcCmd* engine, const void* script, u8 type) {
  struct EventProc* event = (struct EventProc*)Proc_Start(engine, PROC_TREE(3));
  event->callback = NULL;
  event->first = event->script = event->cursor = script;
  event->bits = 0;
  event->timer = 0;
  event->text_speed = -1;
  event->type = type;
  event->text_mode = 0;
  if (type == EVENT_CUTSCENE || type == EVENT_GAMEPLAY) EventHost_LockGame(1);
  return event;
}

static void EventEngine_OnEnd(struct Proc* proc) {
  const struct EventProc* event = (struct EventProc*)proc;
  if (event->type == EVENT_GAMEPLAY || event->type == EVENT_EPILOGUE) EventHost_LockGame(-1);
  if ((event->bits & EVBIT_BATTLE) || !gEventCallQueue[0].used) return;
  Start(ProcScr_StdEventEngine, gEventCallQueue[0].script, gEventCallQueue[0].type);
  for (int i = 1; i < WAITING_COUNT; ++i) {
    gEventCallQueue[i - 1].script = gEventCallQueue[i].script;
    gEventCallQueue[i - 1].type = gEventCallQueue[i].type;
    gEventCallQueue[i - 1].used = gEventCallQueue[i].used;
  }
  gEventCallQueue[WAITING_COUNT - 1].used = false;
}

static void EventEngine_Prepare(struct Proc* proc) { (void)proc; }

IN_SECTION("proc")
const struct ProcCmd ProcScr_StdEventEngine[] = {
    PROC_MARK(MARK_EVENT),
    PROC_SET_END_CB(EventEngine_OnEnd),
    PROC_YIELD,
    PROC_CALL(EventEngine_Prepare),
    PROC_REPEAT(EventEngine_OnUpdate),
    PROC_YIELD,
    PROC_END,
};

IN_SECTION("battle_proc")
const struct ProcCmd ProcScr_BattleEventEngine[] = {
    PROC_MARK(MARK_EVENT),
    PROC_SET_END_CB(EventEngine_OnEnd),
    PROC_YIELD,
    PROC_REPEAT(EventEngine_OnUpdate),
    PROC_YIELD,
    PROC_END,
};

/// Two of these follow the first table in retail, where a code past its end finds them.
IN_SECTION("after_low") const struct ProcCmd ProcScr_EventDaemon[] = {PROC_MARK(8), PROC_END};

void CallEvent(const void* script, enum EventType type) {
  if (Proc_Find(ProcScr_StdEventEngine) == NULL) {
    Start(ProcScr_StdEventEngine, script, (u8)type);
    return;
  }
  for (struct WaitingEvent* entry = gEventCallQueue; entry < gEventCallQueue + WAITING_COUNT;
       ++entry) {
    if (entry->used) continue;
    entry->script = script;
    entry->type = (u8)type;
    entry->used = true;
    return;
  }
}

void EventEngine_CreateBattle(const void* script) {
  Start(ProcScr_BattleEventEngine, script, EVENT_QUIET)->bits = EVBIT_BATTLE;
}
