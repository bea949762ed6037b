#pragma once

#include <array>
#include <cstdint>

#include "guest/file.h"
#include "guest/memory.h"

/// Facts of the console, whichever emulator stands in for it.
namespace procscope::gba {

constexpr AddressRange kBios{Address(0), 0x4000};
constexpr AddressRange kEwram{Address(0x02000000), 0x40000};
constexpr AddressRange kIwram{Address(0x03000000), 0x8000};
constexpr AddressRange kRegisters{Address(0x04000000), 0x400};
constexpr AddressRange kPalettes{Address(0x05000000), 0x400};
constexpr AddressRange kVram{Address(0x06000000), 0x18000};
constexpr AddressRange kOam{Address(0x07000000), 0x400};
constexpr AddressRange kRom{Address(0x08000000), 32 * kMebibyte};

/// The word that holds each DMA channel's count and flags.
inline constexpr std::array kDmaControls{Address(0x040000B8), Address(0x040000C4),
                                         Address(0x040000D0), Address(0x040000DC)};
constexpr std::uint32_t kDmaEnable = 1U << 31U;

constexpr Address kInterruptVector{0x18};
constexpr std::uint32_t kHeaderSize = 0xC0;
constexpr AddressRange kGameCode{kRom.start + 0xAC, 4};

constexpr std::uint32_t kScreenWidth = 240;
constexpr std::uint32_t kScreenHeight = 160;
constexpr std::uint32_t kCyclesPerSecond = 1U << 24U;
constexpr std::uint32_t kCyclesPerFrame = 280896;
constexpr double kFramesPerSecond = static_cast<double>(kCyclesPerSecond) / kCyclesPerFrame;

/// Each RAM repeats through its 16 MiB of addresses.
constexpr Address unmirrored(Address address) {
  if (address.value() >> 24U == 2) return Address(address.value() & 0x0203FFFFU);
  if (address.value() >> 24U == 3) return Address(address.value() & 0x03007FFFU);
  return address;
}

constexpr bool is_ram(Address address) { return address - kEwram.start < 32 * kMebibyte; }

}  // namespace procscope::gba
