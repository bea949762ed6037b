#pragma once

// mGBA's headers, and all that depends on its version.

// clang-format off
// The flags come first, or struct layouts differ from the library's.
#include <mgba/flags.h>
// From 0.11 the library is built with this, which moves most of mCore, but flags.h leaves it out.
#define ENABLE_DIRECTORIES
// clang-format on
#include <mgba-util/memory.h>
#include <mgba-util/vfs.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <mgba/core/scripting.h>
#include <mgba/core/serialize.h>
#include <mgba/core/version.h>
#include <mgba/gba/core.h>
#include <mgba/internal/arm/arm.h>
#include <mgba/internal/arm/decoder.h>
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/serialize.h>
#include <mgba/script/context.h>

#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "guest/address.h"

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

}  // namespace procscope::mgba

// mGBA has no macro for its version, but it renamed this flag after 0.10.
#if defined(USE_DEBUGGERS)
#include <mgba/core/blip_buf.h>

namespace procscope::mgba {

using Color = color_t;
constexpr int kVramRegion = REGION_VRAM, kFirstRomRegion = REGION_CART0;
constexpr auto kUnknownChip = SAVEDATA_AUTODETECT, kSram512 = SAVEDATA_SRAM512,
               kFlash512 = SAVEDATA_FLASH512, kFlash1M = SAVEDATA_FLASH1M;
constexpr auto kVramStall = &GBAVideo::shouldStall;

/// Runs one instruction, and leaves alone the hardware that is then due.
inline void run_instruction(ARMCore& cpu) { MGBA(ARMRun)(&cpu); }

/// Empties the mixer, and has it make `rate` pairs of samples a second.
inline void restart_sound(mCore& core, int rate) {
  // More than two frames' worth, so that mGBA drops none.
  core.setAudioBufferSize(&core, 2048);
  for (const int side : {0, 1}) {
    MGBA(blip_set_rates)(core.getAudioChannel(&core, side), core.frequency(&core), rate);
  }
}

/// Moves what the mixer has to the end of `samples`. `rate` is that of restart_sound(), and `phase`
/// is kept from one call to the next.
inline void take_sound(mCore& core, int /*rate*/, int& /*phase*/,
                       std::vector<std::int16_t>& samples) {
  const int count = MGBA(blip_samples_avail)(core.getAudioChannel(&core, 0));
  const std::size_t first = samples.size();
  samples.resize(first + 2 * static_cast<std::size_t>(count));
  for (int side = 0; side < 2 && count > 0; ++side) {
    MGBA(blip_read_samples)(core.getAudioChannel(&core, side), &samples[first] + side, count, 1);
  }
}

// Only the tests call these two.
inline void write_named_register(mCore& core, const char* name, std::int32_t value) {
  core.writeRegister(&core, name, &value);
}
inline void trigger_script(mScriptContext* context, const char* event) {
  MGBA(mScriptContextTriggerCallback)(context, event);
}

}  // namespace procscope::mgba

#elif defined(ENABLE_DEBUGGERS)
#include <mgba-util/audio-buffer.h>
#include <mgba/script/base.h>
#include <mgba/script/console.h>

namespace procscope::mgba {

using Color = mColor;
constexpr int kVramRegion = GBA_REGION_VRAM, kFirstRomRegion = GBA_REGION_ROM0;
constexpr auto kUnknownChip = GBA_SAVEDATA_AUTODETECT, kSram512 = GBA_SAVEDATA_SRAM512,
               kFlash512 = GBA_SAVEDATA_FLASH512, kFlash1M = GBA_SAVEDATA_FLASH1M;
constexpr auto kVramStall = &GBAVideo::stallMask;

/// Here ARMRun() goes on to see to the hardware until none is due, so that is put off.
inline void run_instruction(ARMCore& cpu) {
  const auto process_events =
      std::exchange(cpu.irqh.processEvents, [](ARMCore* due) { due->nextEvent = INT32_MAX; });
  MGBA(ARMRun)(&cpu);
  cpu.irqh.processEvents = process_events;
  if (cpu.nextEvent == INT32_MAX) cpu.nextEvent = cpu.cycles;
}

inline void restart_sound(mCore& core, int /*rate*/) {
  MGBA(mAudioBufferClear)(core.getAudioBuffer(&core));
}

/// The mixer runs at the game's own rate, so each pair is repeated or dropped to make ours.
inline void take_sound(mCore& core, int rate, int& phase, std::vector<std::int16_t>& samples) {
  const auto own_rate = static_cast<int>(core.audioSampleRate(&core));
  std::array<std::int16_t, 2> pair{};
  while (MGBA(mAudioBufferRead)(core.getAudioBuffer(&core), pair.data(), 1) == 1) {
    for (phase += rate; phase >= own_rate; phase -= own_rate) {
      samples.insert(samples.end(), pair.begin(), pair.end());
    }
  }
}

inline void write_named_register(mCore& core, const char* name, std::int32_t value) {
  core.writeRegister(&core, name, value);
}
inline void trigger_script(mScriptContext* context, const char* event) {
  MGBA(mScriptContextTriggerCallback)(context, event, nullptr);
}

}  // namespace procscope::mgba

#else
#error "procscope needs a libmgba that is built with debuggers: only then does it count cycles."
#endif

namespace procscope::mgba {

static_assert(sizeof(Color) == sizeof(std::uint32_t), "libmgba must draw 32-bit pixels");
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
