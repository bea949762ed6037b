/// A proc engine with the layout, instructions and behaviour of FE9's.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef int16_t s16;
typedef uint32_t u32;

/// Puts a global where the linker script wants it.
#define PLACED(name) __attribute__((section(".placed." #name)))

typedef struct Proc Proc;
typedef void (*Callback)(Proc*);
typedef u8 (*Handler)(Proc*);

struct Proc {
  const u32* script;
  const u32* cursor;
  Callback on_end;
  Callback on_after;
  Callback repeat;
  const char* name;
  Proc* parent;
  Proc* child;
  Proc* newer;
  Proc* older;
  s16 timer;
  u8 label;
  u8 group;
  u8 flags;
  u8 lock;
  u8 pause;
  u8 unused;
  int count;
  int x;
  int y;
  int rest[13];
};
_Static_assert(sizeof(Proc) == 0x70, "FE9's slot size");

enum { kPoolSize = 256, kTreeCount = 8 };
enum { kEnded = 1, kBlocksParent = 2, kFollowsParent = 4, kStarting = 8, kDiscardable = 16 };

#define TREE(index) ((Proc*)(index))
#define FOR_EACH_SLOT(proc) \
  for (Proc * (proc) = gProcesses; (proc) != gProcesses + kPoolSize; ++(proc))

extern Proc gProcesses[kPoolSize];
extern const Handler* gProcessOpcodeTables[9];
extern Handler gProcessDictionary0[40];
extern Handler gProcessDictionary1[14];
extern Handler gProcessDictionary2[12];

// These five are stubs at the retail addresses.
void Process_Init(void);
Proc* Process_Create(const u32* script, Proc* parent);
void Process_End(Proc* proc);
void Process_RunTree(u32 tree);
void Process_Idle(Proc* proc);

Proc* Process_CreateBlocking(const u32* script, Proc* parent);
Proc* Process_Find(const u32* script);
/// Does nothing if the script lacks the label.
void Process_Goto(Proc* proc, u8 label);
void Process_Break(Proc* proc);
