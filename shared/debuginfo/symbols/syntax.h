#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "debuginfo/symbol_file.h"

/// What the readers of the symbol formats share.
namespace procscope::symbol_syntax {

/// Neither console has memory below this that a symbol could name.
constexpr std::uint32_t kLowestAddress = 0x02000000;
constexpr AddressRange kGbaRom = {Address(0x08000000), 0x02000000};

/// Decides whether the low bit of an address is a Thumb bit. For Unknown, it is assumed to be one
/// in a cartridge's ROM: nearly all code there is Thumb, and most data is aligned.
enum class Kind : std::uint8_t { Unknown, Function, Data };

struct Entry {
  std::uint32_t value = 0;
  std::string_view name;
  std::uint32_t size = 0;
  bool local = false;
  Kind kind = Kind::Unknown;
};

/// One pass over a file in one format.
struct Reading {
  const Memory& memory;
  SymbolFile file;
  bool in_block_comment = false;
  /// Under a heading that says that rows of symbols follow.
  bool in_table = false;
  /// In a part of the file that holds no symbols.
  bool in_appendix = false;
  /// What the section that a linker's map is listing holds.
  Kind section = Kind::Unknown;
  /// The sizes of the stretches that the file marks as data, by address.
  std::map<std::uint32_t, std::uint32_t> data;
  /// Indices of the symbols whose low bit was cleared because it was guessed to be a Thumb bit.
  std::vector<std::size_t> guessed_thumb;

  /// Keeps an entry, unless its value is a constant and no address, or its name is too long.
  void add(const Entry& entry);
  /// Gives the low bit back where the whole file, or the ROM, shows that the guess was wrong.
  void restore_odd_data();
  /// Whether the ROM has Thumb's `push {..., lr}` there, as most routines begin.
  bool begins_routine(Address address) const;
};

/// All of `text`, in hexadecimal with no prefix.
std::optional<std::uint32_t> hex(std::string_view text);

/// Each takes a trimmed line that is not empty, and returns whether it was understood.
using LineReader = bool (*)(std::string_view line, Reading& reading);

// lists.cpp
bool read_address_list_line(std::string_view line, Reading& reading);
bool read_pointer_list_line(std::string_view line, Reading& reading);
// maps.cpp
bool read_gnu_map_line(std::string_view line, Reading& reading);
bool read_lld_map_line(std::string_view line, Reading& reading);
bool read_dolphin_map_line(std::string_view line, Reading& reading);
// sources.cpp
bool read_source_line(std::string_view line, Reading& reading);
bool read_decomp_toolkit_line(std::string_view line, Reading& reading);

/// Throws Error.
void read_elf(std::span<const std::uint8_t> bytes, Reading& reading);

}  // namespace procscope::symbol_syntax
