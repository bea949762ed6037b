// A queue of copies to VRAM, which the VBlank handler carries out by DMA.
#pragma once

#include "system/hardware.h"

/// `source` must last until the next VBlank. A full queue drops the copy.
void Transfers_Add(const u32* source, u32* target, u32 words);
void Transfers_Flush(void);
