#include "debuginfo/symbol_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "debuginfo/elf.h"
#include "debuginfo/symbols/syntax.h"
#include "debuginfo/text_lines.h"
#include "guest/error.h"
#include "guest/file.h"
#include "guest/text.h"

namespace procscope {

namespace symbol_syntax {

void Reading::add(const Entry& entry) {
  if (entry.value < kLowestAddress || entry.name.empty()) return;
  if (entry.name.size() > kNameLimit) {
    ++file.names_too_long;
    return;
  }
  // Thumb code has no odd size.
  const bool guess = entry.kind == Kind::Unknown && entry.value % 2 == 1 && entry.size % 2 == 0 &&
                     kGbaRom.contains(Address(entry.value));
  if (guess) guessed_thumb.push_back(file.symbols.size());
  const bool thumb = guess || entry.kind == Kind::Function;
  file.symbols.push_back({Address(thumb ? entry.value & ~1U : entry.value), std::string(entry.name),
                          entry.size, entry.local});
}

bool Reading::begins_routine(Address address) const {
  return address.value() % 2 == 0 && memory.u8(address + 1) == 0xB5;
}

void Reading::restore_odd_data() {
  if (guessed_thumb.empty()) return;
  const auto is_routine = [&](const Symbol& symbol) { return begins_routine(symbol.address); };
  const auto routines = std::ranges::count_if(file.symbols, is_routine);
  const auto odd_routines = std::ranges::count_if(
      guessed_thumb, [&](std::size_t index) { return is_routine(file.symbols[index]); });
  // If a list names many routines and almost none has the Thumb bit, the list does not use the bit.
  constexpr int kManyRoutines = 20;
  const bool has_no_thumb_bits = routines >= kManyRoutines * (odd_routines + 1);

  for (const std::size_t index : guessed_thumb) {
    Symbol& symbol = file.symbols[index];
    const std::uint32_t odd = symbol.address.value() + 1;
    const auto above = data.upper_bound(odd);
    const bool marked =
        above != data.begin() && odd - std::prev(above)->first < std::prev(above)->second;
    if (marked || (has_no_thumb_bits && !is_routine(symbol))) symbol.address = Address(odd);
  }
}

std::optional<std::uint32_t> hex(std::string_view text) {
  std::uint32_t value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value, 16);
  if (error != std::errc() || end != last) return std::nullopt;
  return value;
}

}  // namespace symbol_syntax

namespace {

using namespace symbol_syntax;

constexpr std::uint64_t kSymbolFileLimit = 256 * kMebibyte;

struct SymbolTextFormat {
  /// A reader that accepts several dialects replaces this with the name of the one that it found.
  std::string_view name;
  LineReader read_line;
};

/// The stricter formats come first, and win a tie.
constexpr std::array<SymbolTextFormat, 7> kTextFormats = {{
    {"decomp-toolkit", read_decomp_toolkit_line},
    {"lld map", read_lld_map_line},
    {"Dolphin map", read_dolphin_map_line},
    {"GNU ld map", read_gnu_map_line},
    {"source", read_source_line},
    {"no$gba", read_address_list_line},
    {"FEBuilderGBA 6c_name", read_pointer_list_line},
}};

/// A map may have any length of preamble, so the sample is counted in symbols and not in lines.
constexpr std::size_t kSymbolsToDecide = 64;

/// The format that finds the most symbols at the start of the text.
const SymbolTextFormat& detect(TextLines lines, const Memory& memory) {
  std::vector<Reading> trials(kTextFormats.size(), Reading{memory});
  const auto found = [](const Reading& trial) {
    return trial.file.symbols.size() + trial.file.names_too_long;
  };
  std::size_t most = 0;
  while (most < kSymbolsToDecide) {
    const std::optional<std::string_view> line = lines.next();
    if (!line) break;
    for (std::size_t i = 0; i < trials.size() && !line->empty(); ++i) {
      kTextFormats[i].read_line(*line, trials[i]);
      most = std::max(most, found(trials[i]));
    }
  }
  const auto best = std::ranges::max_element(trials, {}, found);
  return kTextFormats[static_cast<std::size_t>(best - trials.begin())];
}

void read_text(std::string_view text, Reading& reading) {
  SymbolFile& file = reading.file;
  TextLines lines(text, file.source);
  // Refuse a binary file, such as a ROM given by mistake. A stray zero byte spoils only its line.
  const bool is_binary = std::ranges::count(text.substr(0, 256), '\0') > 8;
  if (is_binary) return;

  const SymbolTextFormat& format = detect(lines, reading.memory);
  file.format = format.name;
  while (const std::optional<std::string_view> line = lines.next()) {
    if (line->empty() || format.read_line(*line, reading)) continue;
    if (file.lines_not_understood++ == 0) file.first_not_understood = lines.number();
  }
  file.lines_read = lines.number();
}

Error no_symbols(const SymbolFile& file) {
  if (file.names_too_long > 0) {
    return Error{fmt::format("{}: every name in this file is over the limit of {} bytes.",
                             file.source, kNameLimit)};
  }
  if (file.format == "ELF") {
    return Error{fmt::format(
        "{}: this ELF has no symbol with an address. Use the linked one, before it is stripped.",
        file.source)};
  }
  return Error{fmt::format(
      "{}: found no symbol in this file. The formats are ELF; no$gba .sym; GNU ld, lld, Dolphin "
      "and CodeWarrior .map; reference .s; linker scripts and #define headers; decomp-toolkit's "
      "symbols.txt; and FEBuilderGBA's asmmap and, with the ROM, 6c_name lists.",
      file.source)};
}

}  // namespace

SymbolFile parse_symbols(std::span<const std::uint8_t> bytes, std::string_view source,
                         const Memory& memory) {
  Reading reading{memory, {.source = std::string(source)}};
  if (as_text(bytes).starts_with("\177ELF")) {
    reading.file.format = "ELF";
    read_elf(bytes, reading);
  } else {
    read_text(as_text(bytes), reading);
  }
  if (reading.file.symbols.empty()) throw no_symbols(reading.file);
  reading.restore_odd_data();
  return std::move(reading.file);
}

SymbolFile read_symbol_file(const std::filesystem::path& path, const Memory& memory) {
  Bytes bytes = read_file(path, "symbol file", kSymbolFileLimit);
  SymbolFile file = parse_symbols(bytes, path.string(), memory);
  if (Elf::has_magic(bytes)) file.debug_info = DebugInfo::owning(std::move(bytes), file.source);
  return file;
}

std::string describe(const SymbolFile& file) {
  std::string text = fmt::format("{}: {} ({})", printable(file.source),
                                 counted(file.symbols.size(), "symbol"), file.format);
  if (file.lines_read > 0) {
    text += fmt::format("; {} read, {} not understood", counted(file.lines_read, "line"),
                        file.lines_not_understood);
  }
  if (file.lines_not_understood > 0) {
    text += fmt::format(" (first: line {})", file.first_not_understood);
  }
  if (file.names_too_long > 0) {
    text += fmt::format("; {} over the limit of {} bytes left out",
                        counted(file.names_too_long, "name"), kNameLimit);
  }
  return text;
}

std::vector<std::filesystem::path> symbol_files_beside(const std::filesystem::path& rom) {
  constexpr std::array<std::array<std::string_view, 2>, 3> kExtensions = {
      {{".map", ".MAP"}, {".sym", ".SYM"}, {".elf", ".ELF"}}};
  std::vector<std::filesystem::path> found;
  for (const auto& spellings : kExtensions) {
    for (const std::string_view extension : spellings) {
      std::filesystem::path path = std::filesystem::path(rom).replace_extension(extension);
      std::error_code ignored;
      if (!std::filesystem::is_regular_file(path, ignored)) continue;
      found.push_back(std::move(path));
      break;
    }
  }
  return found;
}

}  // namespace procscope
