#include "machine.h"

#define REGISTER16(address) (*(volatile uint16_t*)(address))
#define REGISTER32(address) (*(volatile u32*)(address))

enum { kRowWords = kScreenWidth / 2, kVectorWords = 0x98 / 4 };

extern const u32 vector_crash[], vector_ignore[], vector_retrace[];
volatile u32 machine_retraces;

static u32 buffers[2][kScreenHeight][kRowWords] __attribute__((aligned(32)));
static int back;

static void fill_vector(u32 offset, const u32* code) {
  volatile u32* vector = (u32*)(0x80000000 + offset);
  for (int word = 0; word < kVectorWords; ++word) {
    vector[word] = code[word];
    __asm__ volatile("dcbst 0,%0; sync; icbi 0,%0" : : "r"(vector + word));
  }
}

static void show(int buffer) {
  const u32 physical = (u32)buffers[buffer] & 0x01FFFFFF;
  REGISTER32(0xCC00201C) = physical;
  REGISTER32(0xCC002024) = physical + sizeof buffers[0][0];
}

static void start_ntsc(void) {
  REGISTER16(0xCC002000) = 0x0F06;
  REGISTER32(0xCC002004) = 0x476901AD;
  REGISTER32(0xCC002008) = 0x02EA5140;
  REGISTER32(0xCC00200C) = 0x00030018;
  REGISTER32(0xCC002010) = 0x00020019;
  REGISTER32(0xCC002014) = 0x410C410C;
  REGISTER32(0xCC002018) = 0x40ED40ED;
  REGISTER16(0xCC002048) = 0x2850;
  REGISTER16(0xCC00206C) = 0;
  show(0);
  REGISTER32(0xCC002030) = 0x10010001;
  REGISTER32(0xCC002034) = 0x110701AE;
  REGISTER16(0xCC002002) = 1;
  REGISTER32(0xCC003004) = 0x100;
}

void machine_init(void) {
  static const uint16_t kCrashes[] = {0x100, 0x200, 0x300, 0x400,  0x600,  0x700, 0x800,
                                      0xC00, 0xD00, 0xF00, 0x1300, 0x1400, 0x1700};
  for (size_t i = 0; i < sizeof kCrashes / sizeof *kCrashes; ++i) {
    fill_vector(kCrashes[i], vector_crash);
  }
  fill_vector(0x500, vector_retrace);
  fill_vector(0x900, vector_ignore);
  start_ntsc();

  // A DOL boots with no game id.
  REGISTER16(0x80000004) = '0' << 8 | '1';
  REGISTER32(0x80000000) = 'G' << 24 | 'F' << 16 | 'E' << 8 | 'E';
}

void machine_present(void) {
  const u32 seen = machine_retraces;
  while (machine_retraces == seen) {
  }
  show(back);
  back ^= 1;
}

void machine_fill(int x, int y, int width, int height, u32 colour) {
  if (x < 0 || y < 0 || x + width > kScreenWidth || y + height > kScreenHeight) return;
  for (int row = y; row < y + height; ++row) {
    u32* pixels = &buffers[back][row][x / 2];
    for (int pair = 0; pair < width / 2; ++pair) pixels[pair] = colour;
  }
}
