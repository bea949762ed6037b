// The console's registers and BIOS calls, as far as the demo uses them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef int8_t s8;
typedef int16_t s16;

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))
/// Lets the linker script put a variable where the retail game has it.
#define PLACED(name) __attribute__((section(name), used))
/// Our linker cannot join ARM and Thumb code for this CPU, so they call each other by pointer only.
#define IN_ARM __attribute__((target("arm")))
/// Calls_Init() copies such a routine to IWRAM. It is too far from the ROM to be called by name.
#define IN_IWRAM __attribute__((section(".ram_code")))

#define IO16(offset) (*(volatile u16*)(0x04000000 + (offset)))
#define IO32(offset) (*(volatile u32*)(0x04000000 + (offset)))
#define REG_DISPCNT IO16(0x000)
#define REG_DISPSTAT IO16(0x004)
#define REG_VCOUNT IO16(0x006)
#define REG_BGCNT(bg) IO16(0x008 + 2 * (bg))
#define REG_BLDCNT IO16(0x050)
#define REG_BLDALPHA IO16(0x052)
#define REG_BLDY IO16(0x054)
#define REG_SQUARE1_SWEEP IO16(0x060)
#define REG_SQUARE1_SHAPE IO16(0x062)
#define REG_SQUARE1_PITCH IO16(0x064)
#define REG_SQUARE2_SHAPE IO16(0x068)
#define REG_SQUARE2_PITCH IO16(0x06C)
#define REG_NOISE_SHAPE IO16(0x078)
#define REG_NOISE_PITCH IO16(0x07C)
#define REG_SOUND_CHANNELS IO16(0x080)
#define REG_SOUND_MIX IO16(0x082)
#define REG_SOUND_POWER IO16(0x084)
#define REG_DMA3_SOURCE IO32(0x0D4)
#define REG_DMA3_TARGET IO32(0x0D8)
#define REG_DMA3_CONTROL IO32(0x0DC)
#define REG_TIMER_COUNT(timer) IO16(0x100 + 4 * (timer))
#define REG_TIMER_CONTROL(timer) IO16(0x102 + 4 * (timer))
#define REG_KEYS IO16(0x130)
#define REG_KEYCNT IO16(0x132)
#define REG_IE IO16(0x200)
#define REG_IF IO16(0x202)
#define REG_WAITCNT IO16(0x204)
#define REG_IME IO16(0x208)
/// A handler tells the BIOS here which interrupts have come.
#define BIOS_IF (*(volatile u16*)0x03007FF8)

/// mGBA's debug port, which a real console ignores.
#define DEBUG_TEXT ((volatile char*)0x04FFF600)
#define REG_DEBUG_SEND IO16(0xFFF700)
#define REG_DEBUG_ENABLE IO16(0xFFF780)

#define BG_PALETTE ((volatile u16*)0x05000000)
#define OBJ_PALETTE ((volatile u16*)0x05000200)
#define BG_TILES ((u32*)0x06000000)
#define OBJ_TILES ((u32*)0x06010000)
#define OAM ((u32*)0x07000000)
#define BATTERY ((volatile u8*)0x0E000000)

#define RGB(r, g, b) ((r) | (g) << 5 | (b) << 10)

#define DMA_WORDS_AT_ONCE 0x84000000U

enum { IRQ_VBLANK = 1 << 0, IRQ_TIMER1 = 1 << 4, IRQ_KEYPAD = 1 << 12 };
enum { CPU_SET_FILL = 1 << 24, CPU_SET_WORDS = 1 << 26 };
enum { DEBUG_ENABLE = 0xC0DE, DEBUG_SEND = 1 << 8, DEBUG_LEVEL_INFO = 3 };
enum { TIMER_BY_64 = 1, TIMER_CASCADE = 1 << 2, TIMER_IRQ = 1 << 6, TIMER_ON = 1 << 7 };
enum { SCREEN_WIDTH = 240, SCREEN_HEIGHT = 160, TILE_WORDS = 8, SHEET_WIDTH = 32 };

enum {
  KEY_A = 1 << 0,
  KEY_B = 1 << 1,
  KEY_SELECT = 1 << 2,
  KEY_START = 1 << 3,
  KEY_RIGHT = 1 << 4,
  KEY_LEFT = 1 << 5,
  KEY_UP = 1 << 6,
  KEY_DOWN = 1 << 7,
  KEY_R = 1 << 8,
  KEY_L = 1 << 9,
  KEY_ALL = 0x3FF,
};

/// These do not nest.
#define HOLD_INTERRUPTS()              \
  do {                                 \
    REG_IME = 0;                       \
    __asm__ volatile("" ::: "memory"); \
  } while (0)
#define ALLOW_INTERRUPTS()             \
  do {                                 \
    __asm__ volatile("" ::: "memory"); \
    REG_IME = 1;                       \
  } while (0)

/// For an interrupt handler: calls `handler` with the CPU's own mask lifted, so that others nest.
void Interrupt_Nest(void (*handler)(void));

void Bios_WaitForVBlank(void);
void Bios_Stop(void);
/// `control` is a count of halfwords, or of words with CPU_SET_WORDS.
void Bios_CpuSet(const void* source, void* target, u32 control);
/// `words` is a multiple of eight.
void Bios_CpuFastSet(const void* source, void* target, u32 words);
void Bios_Lz77ToWram(const void* source, void* target);
/// Wipes RAM and starts the cartridge again.
_Noreturn void Bios_WipeAndReset(void);
