#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "debuginfo/debug_info.h"
#include "guest/symbols.h"

namespace procscope {

/// What one file gave. See docs/symbols.md.
struct SymbolFile {
  std::string source;
  /// As in "ELF" or "no$gba".
  std::string_view format;
  /// In the file's order. Join those of several files, the later last, to make a SymbolTable.
  std::vector<Symbol> symbols;
  /// Both are 0 for an ELF.
  std::size_t lines_read = 0, lines_not_understood = 0;
  /// The number of the first line that was not understood, from 1.
  std::size_t first_not_understood = 0;
  /// Symbols that were left out because their names are over kNameLimit.
  std::size_t names_too_long = 0;
  /// Empty unless it is an ELF that was read from a file.
  DebugInfo debug_info;
};

/// Reads symbols in any format, told apart by content. `source` names them in messages.
/// `memory` needs to hold the ROM only for FEBuilderGBA's 6c_name lists, whose keys are pointers.
/// Throws Error if there is no symbol.
SymbolFile parse_symbols(std::span<const std::uint8_t> bytes, std::string_view source,
                         const Memory& memory = {});

SymbolFile read_symbol_file(const std::filesystem::path& path, const Memory& memory = {});

/// As in "hack.sym: 1,204 symbols (no$gba); 1,210 lines read, 2 not understood (first: line 7)".
std::string describe(const SymbolFile& file);

/// The files NAME.map, NAME.sym and NAME.elf that exist beside NAME.gba, in that order so that the
/// most detailed wins. If `rom` is itself an ELF, it is included.
std::vector<std::filesystem::path> symbol_files_beside(const std::filesystem::path& rom);

}  // namespace procscope
