#include "system/transfers.h"

struct Transfer {
  const u32* source;
  u32* target;
  u32 words;
};

PLACED(".iwram") static struct Transfer sTransfers[4];
static u8 sTransferCount;

void Transfers_Add(const u32* source, u32* target, u32 words) {
  if (sTransferCount == COUNT_OF(sTransfers)) return;
  struct Transfer* transfer = &sTransfers[sTransferCount++];
  transfer->source = source;
  transfer->target = target;
  transfer->words = words;
}

void Transfers_Flush(void) {
  for (int i = 0; i < sTransferCount; ++i) {
    REG_DMA3_SOURCE = (u32)sTransfers[i].source;
    REG_DMA3_TARGET = (u32)sTransfers[i].target;
    REG_DMA3_CONTROL = DMA_WORDS_AT_ONCE | sTransfers[i].words;
  }
  sTransferCount = 0;
}
