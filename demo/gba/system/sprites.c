#include "system/sprites.h"

enum { QUEUE_SIZE = 32, HIDDEN = OBJ_DOUBLE };

struct Queued {
  const u16* parts;
  u16 layer, x, y, tile_base;
};

_Alignas(4) struct Sprite gOamBuffer[SPRITE_COUNT];
static struct Queued sQueue[QUEUE_SIZE];
static int sQueued;
/// How many sprites at the buffer's end are known to be hidden.
static int sHidden;

static void CopyWords(const void* source, void* target, u32 words) {
  HOLD_INTERRUPTS();
  REG_DMA3_SOURCE = (u32)source;
  REG_DMA3_TARGET = (u32)target;
  REG_DMA3_CONTROL = DMA_WORDS_AT_ONCE | words;
  ALLOW_INTERRUPTS();
}

void Sprites_Put(int layer, int x, int y, const u16* parts, int tile_base) {
  if (sQueued == QUEUE_SIZE) return;
  struct Queued* queued = &sQueue[sQueued++];
  queued->parts = parts;
  queued->layer = (u16)layer;
  queued->x = (u16)x;
  queued->y = (u16)y;
  queued->tile_base = (u16)tile_base;
}

void Sprites_SetMatrix(int index, int pa, int pb, int pc, int pd) {
  struct Sprite* sprites = &gOamBuffer[index % 32 * 4];
  sprites[0].matrix = (s16)pa;
  sprites[1].matrix = (s16)pb;
  sprites[2].matrix = (s16)pc;
  sprites[3].matrix = (s16)pd;
}

int Sprites_StreamTiles(const u32* source, int target_tile, const u16* part) {
  // In tiles, by shape and size.
  static const u8 kWidths[4][4] = {{1, 2, 4, 8}, {2, 4, 4, 8}, {1, 1, 2, 4}, {1, 1, 1, 1}};
  static const u8 kHeights[4][4] = {{1, 2, 4, 8}, {1, 1, 2, 4}, {2, 4, 4, 8}, {1, 1, 1, 1}};
  const int width = kWidths[part[0] >> 14][part[1] >> 14];
  const int height = kHeights[part[0] >> 14][part[1] >> 14];
  for (int row = 0; row < height; ++row) {
    CopyWords(source + row * width * TILE_WORDS,
              OBJ_TILES + (target_tile + row * SHEET_WIDTH) * TILE_WORDS,
              width * TILE_WORDS);
  }
  return width;
}

static int AddParts(const struct Queued* queued, int used) {
  const u16* part = queued->parts + 1;
  for (int left = queued->parts[0]; left > 0 && used < SPRITE_COUNT; --left, part += 3) {
    u16* attributes = gOamBuffer[used++].attributes;
    attributes[0] = ((part[0] | queued->y) & 0xFF00) | ((part[0] + queued->y) & 0xFF);
    attributes[1] = ((part[1] | queued->x) & 0xFE00) | ((part[1] + queued->x) & 0x1FF);
    attributes[2] = part[2] + queued->tile_base;
  }
  return used;
}

int Sprites_Finish(void) {
  int used = 0;
  for (int layer = 0; layer < SPRITE_LAYERS; ++layer) {
    for (int i = 0; i < sQueued; ++i) {
      if (sQueue[i].layer == layer) used = AddParts(&sQueue[i], used);
    }
  }
  for (int i = used; i < SPRITE_COUNT - sHidden; ++i) gOamBuffer[i].attributes[0] = HIDDEN;
  sHidden = SPRITE_COUNT - used;
  sQueued = 0;
  return used;
}

void Sprites_Upload(void) { CopyWords(gOamBuffer, OAM, sizeof(gOamBuffer) / 4); }
