// What each of the 26 instructions does.
#include "engine/proc.h"

/// Opens a handler: lets interrupts in again, and gives the instruction.
static inline const struct ProcCmd* Fetch(const struct Proc* proc) {
  ALLOW_INTERRUPTS();
  return proc->cursor;
}

/// The same, for the handlers that move the cursor before they act.
static inline const struct ProcCmd* Consume(struct Proc* proc) {
  ALLOW_INTERRUPTS();
  return proc->cursor++;
}

static struct Proc* FindDuplicate(const struct Proc* proc) {
  for (struct Proc* other = sProcArray; other < sProcArray + PROC_COUNT; ++other) {
    if (other != proc && other->script == proc->script) return other;
  }
  return NULL;
}

static bool ProcCmd_End(struct Proc* proc) {
  ALLOW_INTERRUPTS();
  Proc_End(proc);
  return false;
}

static bool ProcCmd_Name(struct Proc* proc) {
  proc->name = Consume(proc)->pointer;
  return true;
}

static bool ProcCmd_Call(struct Proc* proc) {
  ((ProcFunc)Consume(proc)->pointer)(proc);
  return true;
}

static bool ProcCmd_Repeat(struct Proc* proc) {
  proc->repeat = (ProcFunc)Consume(proc)->pointer;
  return false;
}

static bool ProcCmd_SetEndCallback(struct Proc* proc) {
  proc->end_callback = (ProcFunc)Consume(proc)->pointer;
  return true;
}

static bool ProcCmd_StartChild(struct Proc* proc) {
  Proc_Start(Fetch(proc)->pointer, proc);
  ++proc->cursor;
  return true;
}

static bool ProcCmd_StartChildBlocking(struct Proc* proc) {
  Proc_StartBlocking(Fetch(proc)->pointer, proc);
  ++proc->cursor;
  return false;
}

static bool ProcCmd_StartMainBugged(struct Proc* proc) {
  Proc_Start(Fetch(proc)->pointer, PROC_TREE((int)proc->sleep));
  ++proc->cursor;
  return true;
}

static bool ProcCmd_WhileExists(struct Proc* proc) {
  if (Proc_Find(Fetch(proc)->pointer) != NULL) return false;
  ++proc->cursor;
  return true;
}

static bool ProcCmd_EndEach(struct Proc* proc) {
  Proc_EndEach(Fetch(proc)->pointer);
  ++proc->cursor;
  return true;
}

static bool ProcCmd_BreakEach(struct Proc* proc) {
  Proc_BreakEach(Fetch(proc)->pointer);
  ++proc->cursor;
  return true;
}

static bool ProcCmd_Nothing(struct Proc* proc) {
  Consume(proc);
  return true;
}

/// With no such label the cursor stays, and the game hangs.
static bool ProcCmd_Goto(struct Proc* proc) {
  Proc_Goto(proc, Fetch(proc)->immediate);
  return true;
}

static bool ProcCmd_Jump(struct Proc* proc) {
  proc->cursor = Fetch(proc)->pointer;
  proc->repeat = NULL;
  return true;
}

static bool ProcCmd_Sleep(struct Proc* proc) {
  const s16 frames = Consume(proc)->immediate;
  if (frames != 0) {
    proc->sleep = frames;
    proc->repeat = UpdateSleep;
  }
  return false;
}

static bool ProcCmd_Mark(struct Proc* proc) {
  proc->mark = (u8)Consume(proc)->immediate;
  return true;
}

static bool ProcCmd_Block(struct Proc* proc) {
  Fetch(proc);
  return false;
}

static bool ProcCmd_EndIfDuplicate(struct Proc* proc) {
  ALLOW_INTERRUPTS();
  if (FindDuplicate(proc) != NULL) return ProcCmd_End(proc);
  ++proc->cursor;
  return true;
}

static bool ProcCmd_SetBit4(struct Proc* proc) {
  Consume(proc);
  proc->flags |= PROC_BIT4;
  return true;
}

static bool ProcCmd_While(struct Proc* proc) {
  if (((u8(*)(struct Proc*))Consume(proc)->pointer)(proc) != 1) return true;
  --proc->cursor;
  return false;
}

static bool ProcCmd_Call2(struct Proc* proc) {
  return ((u8(*)(struct Proc*))Consume(proc)->pointer)(proc) != 0;
}

static bool ProcCmd_EndDuplicates(struct Proc* proc) {
  ALLOW_INTERRUPTS();
  struct Proc* duplicate = FindDuplicate(proc);
  if (duplicate != NULL) Proc_End(duplicate);
  ++proc->cursor;
  return true;
}

static bool ProcCmd_CallArg(struct Proc* proc) {
  const struct ProcCmd* instruction = Consume(proc);
  return ((u8(*)(int, struct Proc*))instruction->pointer)(instruction->immediate, proc) != 0;
}

PLACED(".handlers")
const ProcHandler sProcessCmdTable[OPCODE_COUNT] = {
    [0x00] = ProcCmd_End,
    [0x01] = ProcCmd_Name,
    [0x02] = ProcCmd_Call,
    [0x03] = ProcCmd_Repeat,
    [0x04] = ProcCmd_SetEndCallback,
    [0x05] = ProcCmd_StartChild,
    [0x06] = ProcCmd_StartChildBlocking,
    [0x07] = ProcCmd_StartMainBugged,
    [0x08] = ProcCmd_WhileExists,
    [0x09] = ProcCmd_EndEach,
    [0x0A] = ProcCmd_BreakEach,
    [0x0B] = ProcCmd_Nothing,
    [0x0C] = ProcCmd_Goto,
    [0x0D] = ProcCmd_Jump,
    [0x0E] = ProcCmd_Sleep,
    [0x0F] = ProcCmd_Mark,
    [0x10] = ProcCmd_Block,
    [0x11] = ProcCmd_EndIfDuplicate,
    [0x12] = ProcCmd_SetBit4,
    [0x13] = ProcCmd_Nothing,
    [0x14] = ProcCmd_While,
    [0x15] = ProcCmd_Nothing,
    [0x16] = ProcCmd_Call2,
    [0x17] = ProcCmd_EndDuplicates,
    [0x18] = ProcCmd_CallArg,
    [0x19] = ProcCmd_Nothing,
};
