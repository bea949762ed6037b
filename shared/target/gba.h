#pragma once

#include <array>
#include <cstdint>

#include "guest/file.h"
#include "guest/memory.h"

/// Facts about the GBA hardware, which are the same in every emulator.
namespace procscope::gba {

constexpr AddressRange kBios{Address(0), 0x4000};
constexpr AddressRange kEwram{Address(0x02000000), 0x40000};
constexpr AddressRange kIwram{Address(0x03000000), 0x8000};
constexpr AddressRange kRegisters{Address(0x04000000), 0x400};
constexpr AddressRange kPalettes{Address(0x05000000), 0x400};
constexpr AddressRange kVram{Address(0x06000000), 0x18000};
constexpr AddressRange kOam{Address(0x07000000), 0x400};
constexpr AddressRange kRom{Address(0x08000000), 32 * kMebibyte};
constexpr AddressRange kSave{Address(0x0E000000), 0x10000};

/// mGBA's debug port: the text of a report, and the register that sends it.
constexpr AddressRange kDebugText{Address(0x04FFF600), 0x100};
constexpr Address kDebugFlags{0x04FFF700};

/// The word that holds each DMA channel's count and flags.
inline constexpr std::array kDmaControls{Address(0x040000B8), Address(0x040000C4),
                                         Address(0x040000D0), Address(0x040000DC)};
constexpr std::uint32_t kDmaEnable = 1U << 31U;

/// The most that one LDM or STM moves.
constexpr std::uint32_t kLongestTransfer = 16 * 4;

/// The numbers of BIOS calls. The decompression calls take their source and destination in r0 and
/// r1, as CpuSet does.
constexpr std::uint32_t kRegisterRamReset = 0x01;
constexpr std::uint32_t kCpuSet = 0x0B, kCpuFastSet = 0x0C;
constexpr std::uint32_t kFirstUnpackCall = 0x10, kLastUnpackCall = 0x18;

constexpr Address kUndefinedVector{0x04}, kSwiVector{0x08}, kInterruptVector{0x18};
/// The BIOS starts the game's stack here, below those of the other modes.
constexpr Address kStackTop{0x03007F00};
/// Where the BIOS finds the address of the game's interrupt handler.
constexpr Address kInterruptHandler{0x03007FFC};
constexpr std::uint32_t kHeaderSize = 0xC0;
constexpr AddressRange kGameCode{kRom.start + 0xAC, 4};

constexpr std::uint32_t kScreenWidth = 240;
constexpr std::uint32_t kScreenHeight = 160;
constexpr std::uint32_t kCyclesPerSecond = 1U << 24U;
constexpr std::uint32_t kCyclesPerFrame = 280896;
constexpr double kFramesPerSecond = static_cast<double>(kCyclesPerSecond) / kCyclesPerFrame;

/// Each kind of memory repeats through its 16 MiB of addresses.
constexpr Address unmirrored(Address address) {
  const std::uint32_t value = address.value();
  switch (value >> 24U) {
    case 0x2: return Address(value & 0x0203FFFFU);
    case 0x3: return Address(value & 0x03007FFFU);
    case 0x5:
    case 0x7: return Address(value & 0x070003FFU);
    // The sprites' 32 KiB of VRAM come twice in each 128 KiB.
    case 0x6: return Address(value & ((value & 0x10000U) != 0 ? 0x06017FFFU : 0x0600FFFFU));
    case 0xE:
    case 0xF: return Address(value & 0x0E00FFFFU);
    default: return address;
  }
}

constexpr bool overlap(AddressRange a, AddressRange b) {
  return a.size != 0 && b.size != 0 && (a.contains(b.start) || b.contains(a.start));
}

constexpr bool is_ram(Address address) { return address - kEwram.start < 32 * kMebibyte; }

}  // namespace procscope::gba
