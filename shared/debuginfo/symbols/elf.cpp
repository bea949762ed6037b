#include "debuginfo/elf.h"

#include <fmt/core.h>

#include <algorithm>

#include "debuginfo/symbols/syntax.h"
#include "guest/error.h"
#include "guest/file.h"

namespace procscope::symbol_syntax {

namespace {

using SymbolType = Elf::Symbol::Type;

/// Symbols may share one long name, so a file's size does not bound their memory.
constexpr std::uint64_t kUnpackedLimit = 256 * kMebibyte;
constexpr std::uint64_t kElfSymbolSize = 16;

Kind kind_of(const Elf::Symbol& symbol) {
  if (symbol.type == SymbolType::Function) return Kind::Function;
  const bool bare = symbol.type == SymbolType::None && symbol.section == Elf::Symbol::kAbsolute;
  return bare ? Kind::Unknown : Kind::Data;
}

}  // namespace

void read_elf(std::span<const std::uint8_t> bytes, Reading& reading) {
  const Elf elf(bytes, reading.file.source);
  if (elf.machine() == Elf::Machine::Other) {
    throw Error(
        fmt::format("{}: this ELF is for neither the GBA's ARM nor the GameCube's "
                    "PowerPC. Use the one that the game was built from.",
                    elf.name()));
  }
  std::vector<Elf::Symbol> symbols = elf.symbols();
  // The later name wins, so put untyped linker markers first. A function or an object at the same
  // address then replaces them.
  std::stable_partition(symbols.begin(), symbols.end(),
                        [](const Elf::Symbol& symbol) { return symbol.type == SymbolType::None; });

  std::uint64_t unpacked = 0;
  for (const Elf::Symbol& symbol : symbols) {
    if (symbol.type == SymbolType::Other || !elf.is_placed(symbol)) continue;
    // $a, $t and $d mark what kind of bytes follow, and .L labels are the compiler's own.
    if (symbol.name.starts_with('$') || symbol.name.starts_with('.')) continue;

    unpacked += kElfSymbolSize + symbol.name.size();
    if (unpacked > kUnpackedLimit) {
      throw Error(fmt::format("{}: this ELF's symbols come to more than the limit of {} MiB.",
                              elf.name(), kUnpackedLimit / kMebibyte));
    }
    reading.add({.value = symbol.value,
                 .name = symbol.name,
                 .size = symbol.size,
                 .local = symbol.binding == Elf::Symbol::Binding::Local,
                 .kind = kind_of(symbol)});
  }
}

}  // namespace procscope::symbol_syntax
