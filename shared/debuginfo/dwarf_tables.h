#pragma once

// What DebugInfo keeps of an ELF's DWARF. Both readers keep whatever they can, and give the reason
// for the first failure in `damage`.

#include <deque>
#include <string>
#include <unordered_map>
#include <vector>

#include "debuginfo/elf.h"
#include "debuginfo/types.h"

namespace procscope::dwarf {

struct Lines {
  struct Row {
    Address address;
    /// How many bytes of code it covers, which may be none.
    std::uint32_t size = 0;
    /// An index into `files`.
    std::uint32_t file = 0;
    std::uint32_t line = 0;
    /// Whether the compiler recommends it for a breakpoint.
    bool statement = false;
  };

  std::vector<std::string> files;
  /// By address, then by size.
  std::vector<Row> rows;
  std::string damage;
};

struct Entries {
  struct Variable {
    Address address;
    const Type* type = nullptr;
    bool external = false;
  };
  /// A piece of a routine, or of an inlined copy of one. Its other pieces have the same `id`.
  struct Scope {
    AddressRange range;
    std::uint64_t id = 0;
  };

  /// Owns what the other members point to.
  std::deque<Type> types;
  /// Static variables may share a name. Those of one name have different addresses.
  std::unordered_map<std::string, std::vector<Variable>> variables;
  /// The type of each routine's first parameter.
  std::unordered_map<Address, const Type*> first_parameters;
  /// Each comes after those that contain it.
  std::vector<Scope> scopes;
  std::string damage;
};

void read_lines(const Elf& elf, Lines& lines);
void read_entries(const Elf& elf, Entries& entries);

}  // namespace procscope::dwarf
