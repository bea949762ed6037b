#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "debuginfo/debug_info.h"
#include "debuginfo/elf.h"

namespace procscope {

/// What an ELF's sections and symbols alone say about addresses. See DebugInfo for the methods that
/// have no comment here.
class CodeMap {
 public:
  CodeMap() = default;
  /// Throws Error if the ELF is damaged.
  explicit CodeMap(const Elf& elf);

  std::optional<CodeKind> kind_at(Address address) const;
  /// Whether one of the ELF's own sections has instructions there.
  bool has_code_at(Address address) const;
  /// The start of the last routine at or before `address`, or null.
  Address routine_before(Address address) const;
  Address end_of_data(AddressRange ram) const;

 private:
  struct Area {
    AddressRange range;
    /// Each kind lasts until the next.
    std::map<Address, CodeKind> kinds;
  };

  /// One for each section, by its index. Those that take no memory have an empty range.
  std::vector<Area> areas_;
  /// Functions that are in no section. A hack refers to the original game's functions this way.
  std::map<Address, CodeKind> absolute_functions_;
  std::set<Address> routines_;
};

}  // namespace procscope
