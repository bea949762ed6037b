// A proc engine with the layout, names and behaviour of the one in the GBA games, pitfalls and all.
#pragma once

#include "system/hardware.h"

struct Proc;
typedef void (*ProcFunc)(struct Proc*);

struct ProcCmd {
  s16 opcode;
  s16 immediate;
  const void* pointer;
};

struct Proc {
  const struct ProcCmd* script;
  const struct ProcCmd* cursor;
  ProcFunc end_callback;
  ProcFunc repeat;
  const char* name;
  struct Proc* parent;
  struct Proc* child;
  struct Proc* newer;
  struct Proc* older;
  s16 sleep;
  u8 mark;
  u8 flags;
  u8 lock;

  // The rest is the proc's own, and holds whatever the slot's last proc left there.
  struct Unit* unit;
  struct Ap* ap;
  struct Unit* target;
  int timer;
  int x, y;
  int unused[3];
  struct {
    struct Ap* ap;
    int x, y;
  } ap_proc;
  int spare[4];
};
_Static_assert(sizeof(struct Proc) == 0x6C, "the retail slot");
_Static_assert(offsetof(struct Proc, ap) == 0x30, "where a map unit keeps its AP");
_Static_assert(offsetof(struct Proc, ap_proc) == 0x50, "where the AP proc keeps its AP");

#ifndef PROC_COUNT
#define PROC_COUNT 64
#endif
enum { PROC_TREE_COUNT = 8 };
enum { PROC_ENDED = 1, PROC_BLOCKING = 2, PROC_BIT4 = 4, PROC_STARTING = 8 };
enum { OPCODE_END = 0x00, OPCODE_LABEL = 0x0B, OPCODE_COUNT = 26 };

/// A parent that makes a root.
#define PROC_TREE(index) ((struct Proc*)(index))

// clang-format off
#define PROC_END                          {0x00, 0, 0}
#define PROC_NAME(text)                   {0x01, 0, text}
#define PROC_CALL(routine)                {0x02, 0, routine}
#define PROC_REPEAT(routine)              {0x03, 0, routine}
#define PROC_SET_END_CB(routine)          {0x04, 0, routine}
#define PROC_START_CHILD(script)          {0x05, 0, script}
#define PROC_START_CHILD_BLOCKING(script) {0x06, 1, script}
#define PROC_START_MAIN_BUGGED(script)    {0x07, 0, script}
#define PROC_WHILE_EXISTS(script)         {0x08, 0, script}
#define PROC_END_EACH(script)             {0x09, 0, script}
#define PROC_BREAK_EACH(script)           {0x0A, 0, script}
#define PROC_LABEL(label)                 {0x0B, label, 0}
#define PROC_GOTO(label)                  {0x0C, label, 0}
#define PROC_JUMP(script)                 {0x0D, 0, script}
#define PROC_SLEEP(frames)                {0x0E, frames, 0}
#define PROC_YIELD                        {0x0E, 0, 0}
#define PROC_MARK(mark)                   {0x0F, mark, 0}
#define PROC_BLOCK                        {0x10, 0, 0}
#define PROC_END_IF_DUPLICATE             {0x11, 0, 0}
#define PROC_SET_BIT4                     {0x12, 0, 0}
#define PROC_13                           {0x13, 0, 0}
#define PROC_WHILE(routine)               {0x14, 0, routine}
#define PROC_15                           {0x15, 0, 0}
#define PROC_CALL_2(routine)              {0x16, 0, routine}
#define PROC_END_DUPLICATES               {0x17, 0, 0}
#define PROC_CALL_ARG(routine, argument)  {0x18, argument, routine}
#define PROC_19                           {0x19, 0, 0}
// clang-format on

extern struct Proc sProcArray[PROC_COUNT];
extern struct Proc** sProcAllocListHead;
extern struct Proc* gProcTreeRootArray[PROC_TREE_COUNT];

/// Returns whether the proc's turn goes on. It is entered with interrupts held, and allows them.
typedef bool (*ProcHandler)(struct Proc*);
extern const ProcHandler sProcessCmdTable[OPCODE_COUNT];

void Proc_Init(void);
/// Runs the script until it yields, so the proc may have ended on return. Nothing checks that a
/// slot is free.
struct Proc* Proc_Start(const struct ProcCmd* script, struct Proc* parent);
/// Returns null, and leaves the parent unlocked, if the child ended at once.
struct Proc* Proc_StartBlocking(const struct ProcCmd* script, struct Proc* parent);
void Proc_End(struct Proc* proc);
/// Gives a turn to `newest`, its older siblings and all their descendants.
void Proc_Run(struct Proc* newest);
void Proc_RunTree(int tree);
void UpdateSleep(struct Proc* proc);

void Proc_Break(struct Proc* proc);
/// Does nothing if the script has no such label.
void Proc_Goto(struct Proc* proc, int label);
/// The lowest slot with this script, or null.
struct Proc* Proc_Find(const struct ProcCmd* script);
int Proc_CountFree(void);
void Proc_EndEach(const struct ProcCmd* script);
void Proc_BreakEach(const struct ProcCmd* script);

/// These three look at nothing but the mark, which a free slot still has.
void Proc_BlockEachMarked(int mark);
void Proc_UnblockEachMarked(int mark);
void Proc_EndEachMarked(int mark);

/// Divides by the slot's size without the BIOS.
static inline int Proc_Slot(const struct Proc* proc) {
  return (int)(((u32)proc - (u32)sProcArray) * 607 >> 16);
}
