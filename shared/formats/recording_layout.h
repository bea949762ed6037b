#pragma once

#include <cstdint>
#include <string_view>

/// Constants that the writer and the reader of recordings share. See docs/formats.md.
namespace procscope::recording_layout {

/// The line ends reveal a file that was damaged by a transfer in text mode.
constexpr std::string_view kMagic = "\x89PROCREC\r\n\x1A\n";
constexpr std::uint32_t kVersion = 2;

/// The first byte of an unpacked block.
constexpr std::uint8_t kOriginBlock = 'O';
constexpr std::uint8_t kInputBlock = 'I';
/// Version 1 has no poke blocks, and is otherwise the same.
constexpr std::uint8_t kPokeBlock = 'P';
constexpr std::uint8_t kEndBlock = 'E';

/// The register number of a poke that changes memory.
constexpr std::uint8_t kPokesMemory = 0xFF;

/// The bits of a frame's word.
constexpr std::uint32_t kButtonBits = 0x03FF;
constexpr std::uint32_t kResetBit = 0x2000;
constexpr std::uint32_t kChecksumBit = 0x4000;
constexpr std::uint32_t kStateBit = 0x8000;

}  // namespace procscope::recording_layout
