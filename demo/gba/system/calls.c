#include "system/calls.h"

#include "system/hardware.h"
#include "system/work.h"

typedef void Worker(int rounds);

// These are in conventions.S. Each does Work_Do(rounds).
Worker Work_ByCallVia, Work_ByFarJump, Work_ByBareBx, Work_ByF800, Work_ByMovLrPc, Work_Hooked,
    Work_ByVeneer;
extern const u16 Work_ByBareBx_End[];

// The linker script defines these.
extern u32 ram_code_start[], ram_code_end[];
extern const u32 ram_code_source[];

/// Thumb code with no symbols of its own, as the retail save routines are once they are in RAM.
PLACED(".iwram") static u32 sCopiedCode[8];

static void Work_InCopiedCode(int rounds) { ((Worker*)((u32)sCopiedCode | 1))(rounds); }

void Calls_Init(void) {
  Bios_CpuSet(ram_code_source, ram_code_start, CPU_SET_WORDS | (ram_code_end - ram_code_start));
  const u16* code = (const u16*)((u32)Work_ByBareBx & ~1U);
  Bios_CpuSet(code, sCopiedCode, Work_ByBareBx_End - code);
}

void Calls_DoWork(int rounds) {
  static Worker* const kWorkers[] = {Work_ByCallVia,
                                     Work_ByFarJump,
                                     Work_ByBareBx,
                                     Work_ByF800,
                                     Work_ByMovLrPc,
                                     Work_Hooked,
                                     Work_ByVeneer,
                                     Work_InCopiedCode};
  for (int i = 0; i < COUNT_OF(kWorkers); ++i) kWorkers[i](rounds / COUNT_OF(kWorkers));
  Work_Do(rounds % COUNT_OF(kWorkers));
}
