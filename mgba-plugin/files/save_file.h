#pragma once

#include <cstdint>
#include <span>

#include "guest/memory.h"

namespace procscope::mgba {

/// A battery save's file: the memory of the save chip, and what its emulator added around it.
struct SaveFile {
  enum class Format : std::uint8_t { Raw, NocashPlain, NocashPacked };

  Bytes memory;
  Format format = Format::Raw;
  /// The bytes before and after the memory, which are written back as they were read.
  Bytes header, trailer;
};

/// Reads a save of mGBA's, VBA's or no$gba's. Throws Error, whose text does not name the file.
SaveFile parse_save_file(std::span<const std::uint8_t> file);

Bytes serialize(const SaveFile& save);

}  // namespace procscope::mgba
