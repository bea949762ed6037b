#pragma once

// mGBA's headers, and all that depends on its version.

// clang-format off
// The flags come first, or struct layouts differ from the library's.
#include <mgba/flags.h>
// clang-format on
#include <mgba-util/vfs.h>
#include <mgba/core/blip_buf.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/core/serialize.h>
#include <mgba/core/version.h>
#include <mgba/gba/core.h>
#include <mgba/internal/arm/arm.h>
#include <mgba/internal/arm/decoder.h>
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/serialize.h>

#include <bit>
#include <cstdint>
#include <memory>
#include <span>

#include "guest/address.h"

#ifndef USE_DEBUGGERS
#error "procscope needs libmgba 0.10 built with debuggers: only then does it count cycles."
#endif

#ifdef PROCSCOPE_STATIC_MGBA
#define MGBA(name) name
#else
/// A function or variable of libmgba. The library is loaded on first use, because it brings in
/// FFmpeg and 150 more libraries. Loading those takes longer than a whole `show` on a Dolphin.
#define MGBA(name)                                                                    \
  (*[] {                                                                              \
    static auto* const found =                                                        \
        reinterpret_cast<decltype(&(name))>(procscope::mgba::find_in_library(#name)); \
    return found;                                                                     \
  }())
#endif

namespace procscope::mgba {

/// Throws Error if the library is not installed.
void* find_in_library(const char* name);

static_assert(sizeof(color_t) == sizeof(std::uint32_t), "libmgba must draw 32-bit pixels");
static_assert(std::endian::native == std::endian::little, "guest words are read as they lie");

struct CloseFile {
  void operator()(VFile* file) const { file->close(file); }
};
using File = std::unique_ptr<VFile, CloseFile>;

/// `bytes` must outlive the file.
inline File read_only_file(std::span<const std::uint8_t> bytes) {
  return File(MGBA(VFileFromConstMemory)(bytes.data(), bytes.size()));
}

inline std::uint32_t reg(const ARMCore& cpu, int index) {
  return static_cast<std::uint32_t>(cpu.gprs[index]);
}

/// The user and system modes share their registers. The other modes are those of exceptions.
inline bool in_game_mode(const ARMCore& cpu) {
  return cpu.privilegeMode == MODE_SYSTEM || cpu.privilegeMode == MODE_USER;
}

/// The stack pointer of BANK_NONE, BANK_IRQ or BANK_SUPERVISOR, whichever mode the CPU is in.
inline std::uint32_t stack_pointer(const ARMCore& cpu, RegisterBank bank) {
  const PrivilegeMode mode = bank == BANK_IRQ ? MODE_IRQ : MODE_SUPERVISOR;
  if (bank == BANK_NONE ? in_game_mode(cpu) : cpu.privilegeMode == mode) return reg(cpu, ARM_SP);
  return static_cast<std::uint32_t>(cpu.bankedRegisters[bank][0]);
}

inline std::uint32_t instruction_size(const ARMCore& cpu) {
  return cpu.executionMode == MODE_THUMB ? 2 : 4;
}

/// During an instruction, the program counter is two instructions ahead.
inline Address current_instruction(const ARMCore& cpu) {
  return Address(reg(cpu, ARM_PC) - 2 * instruction_size(cpu));
}

/// Reads as the CPU fetches its code, in the region that it has last branched to.
inline std::uint32_t fetch_halfword(const ARMCore& cpu, std::uint32_t address) {
  const auto* code = reinterpret_cast<const std::uint8_t*>(cpu.memory.activeRegion);
  const std::uint32_t offset = address & (cpu.memory.activeMask | 2U) & ~1U;
  return code[offset] + 0x100U * code[offset + 1];
}

/// Between instructions, the program counter is one ahead.
inline Address next_instruction(const ARMCore& cpu) {
  return Address(reg(cpu, ARM_PC) - instruction_size(cpu));
}

}  // namespace procscope::mgba
