#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "debuginfo/source_files.h"
#include "debuginfo/types.h"
#include "guest/memory.h"

namespace procscope {

enum class CodeKind { Arm, Thumb, Data };

/// What a game's ELF files say about its code and data: source lines, types, and which bytes are
/// instructions. It is immutable and safe to share between threads, and copies are cheap.
///
/// Nothing is read until it is needed. Symbols, lines and types are each read once, in time that
/// grows with their size. A broken file never throws: it answers what it can, and has a problem().
///
/// It reads DWARF 2 to 5 in a linked ELF, but not compressed or split DWARF, or type units. It
/// knows only variables with a fixed address. It cannot tell apart overlays of code that share
/// addresses.
class DebugInfo {
 public:
  /// Knows nothing, and has no problem.
  DebugInfo() = default;
  /// `name` begins the text of a problem. `owner` keeps the bytes alive; it may be null when they
  /// outlive every copy anyway.
  DebugInfo(std::span<const std::uint8_t> elf, std::string name,
            std::shared_ptr<const void> owner = nullptr);
  static DebugInfo owning(Bytes elf, std::string name);

  /// Combines the two. If both know an address or a name, `later` wins.
  DebugInfo merged(const DebugInfo& later) const;
  bool empty() const { return modules_.empty(); }
  /// Why lines or types are missing, for the user; empty if all is well. It reads everything.
  std::string problem() const;

  std::optional<SourceLine> line_at(Address address) const;
  /// Where to break for a line, or for the next one that has code: the first address in each
  /// routine or inlined copy, in order. `file` may be just the last parts of the path, in any
  /// letter case, with either kind of slash.
  std::vector<Address> addresses_of(std::string_view file, std::uint32_t line) const;

  /// What the linker put there, with no need of DWARF. RAM that the game later copies code into is
  /// Data, and so is code from `.incbin`. PowerPC code has no kind.
  std::optional<CodeKind> kind_at(Address address) const;
  /// Whether a function, or a global label in code, starts there. The Thumb bit is ignored.
  bool is_routine(Address address) const;
  /// The end of the highest section inside `ram`; null if there is none.
  Address end_of_data(AddressRange ram) const;

  /// The place of a path such as "gGame.units[1].hp" or "gPtr->x"; nothing if the variable is
  /// unknown. Throws Error for a wrong member or index, a null pointer, or a name that several
  /// static variables share and no global has.
  std::optional<Place> find(std::string_view path, const Memory& memory) const;
  /// The path of the smallest part of a variable that holds those bytes; nothing if no variable
  /// does, or if several overlap there. It looks at every variable.
  std::optional<std::string> path_of(Address address, std::uint32_t size) const;
  /// The struct that the routine's first parameter points to, or null. The Thumb bit is ignored.
  const Type* argument_type(Address routine) const;

 private:
  class Module;

  /// The latest first.
  std::vector<std::shared_ptr<const Module>> modules_;
};

}  // namespace procscope
