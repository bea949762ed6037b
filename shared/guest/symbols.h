#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "guest/address.h"

namespace procscope {

struct Symbol {
  /// Without the Thumb bit.
  Address address;
  std::string name;
  /// Zero if the file gives none.
  std::uint32_t size = 0;
  bool local = false;
};

/// The user's names for addresses. Immutable, so threads may share one.
class SymbolTable {
 public:
  SymbolTable() = default;
  /// If an address has several names, a global wins over a local, and then a later one over an
  /// earlier one. The same rule applies if a name has several addresses.
  explicit SymbolTable(std::vector<Symbol> symbols);

  /// By address, with the best name for each first.
  std::span<const Symbol> all() const { return symbols_; }

  const Symbol* at(Address address) const;
  /// The symbol that `address` lies in. A symbol with no size covers only a short distance, because
  /// a wrong name is worse than none.
  const Symbol* containing(Address address) const;
  /// The first symbol at a higher address.
  const Symbol* after(Address address) const;
  const Symbol* find(std::string_view name) const;

  /// "Name", "Name+0x1C" or else "0x08002C7C".
  std::string describe(Address address) const;

 private:
  std::vector<Symbol> symbols_;
  /// An open-addressed hash table by name, of indices into `symbols_` plus one.
  std::vector<std::uint32_t> by_name_;
};

}  // namespace procscope
