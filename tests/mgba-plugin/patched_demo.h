#pragma once

#include <cstdint>
#include <vector>

#include "debuginfo/symbol_file.h"
#include "mgba-plugin/cartridge.h"
#include "target/gba.h"
#include "tests/mgba-plugin/bare_gba.h"

namespace procscope::test {

/// The demo with other Thumb code in place of Save_Load, which it calls once as it starts. The code
/// begins on a word boundary, and `words` follow it.
inline Rom demo_that_starts_with(std::vector<std::uint16_t> code,
                                 const std::vector<std::uint32_t>& words = {}) {
  const SymbolTable symbols(read_symbol_file(demo_rom("demo").replace_extension(".elf")).symbols);
  std::size_t offset = symbols.find("Save_Load")->address - gba::kRom.start;
  constexpr std::uint16_t kNop = 0x46C0;
  if (offset % 4 != 0) code.insert(code.begin(), kNop);
  for (const std::uint32_t word : words) {
    code.push_back(static_cast<std::uint16_t>(word));
    code.push_back(static_cast<std::uint16_t>(word >> 16U));
  }
  Rom rom = load_rom(demo_rom("demo"));
  for (const std::uint16_t half : code) {
    rom.bytes.at(offset++) = static_cast<std::uint8_t>(half);
    rom.bytes.at(offset++) = static_cast<std::uint8_t>(half >> 8U);
  }
  return rom;
}

}  // namespace procscope::test
