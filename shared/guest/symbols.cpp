#include "guest/symbols.h"

#include <algorithm>
#include <bit>

#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// How far a symbol with no size is taken to reach: a long function or script.
constexpr std::uint32_t kUnsizedReach = 0x400;

/// Where `name` is in a hash table of indices plus one, or the empty place where it would go.
std::size_t place_of(std::string_view name, std::span<const std::uint32_t> table,
                     std::span<const Symbol> symbols) {
  const std::size_t mask = table.size() - 1;
  std::size_t place = std::hash<std::string_view>()(name) & mask;
  while (table[place] != 0 && symbols[table[place] - 1].name != name) place = (place + 1) & mask;
  return place;
}

}  // namespace

SymbolTable::SymbolTable(std::vector<Symbol> symbols) {
  // Sorting plain keys and moving each symbol once is several times faster than sorting symbols.
  // A key is the address, then whether it is local, then the index counted from the end.
  constexpr std::uint32_t kLastIndex = 0x7FFFFFFF;
  std::vector<std::uint64_t> keys(symbols.size());
  for (std::uint32_t i = 0; i < keys.size(); ++i) {
    const std::uint32_t rank = (symbols[i].local ? kLastIndex + 1 : 0) + kLastIndex - i;
    keys[i] = std::uint64_t{symbols[i].address.value()} << 32U | rank;
  }
  std::ranges::sort(keys);

  symbols_.reserve(symbols.size());
  for (const std::uint64_t key : keys) {
    symbols_.push_back(std::move(symbols[kLastIndex - (key & kLastIndex)]));
  }

  const auto rank_of = [&](std::uint32_t index) { return static_cast<std::uint32_t>(keys[index]); };
  by_name_.resize(std::bit_ceil(2 * symbols_.size() + 1));
  for (std::uint32_t i = 0; i < symbols_.size(); ++i) {
    std::uint32_t& entry = by_name_[place_of(symbols_[i].name, by_name_, symbols_)];
    if (entry == 0 || rank_of(i) < rank_of(entry - 1)) entry = i + 1;
  }
}

const Symbol* SymbolTable::at(Address address) const {
  const auto found = std::ranges::lower_bound(symbols_, address, {}, &Symbol::address);
  return found != symbols_.end() && found->address == address ? &*found : nullptr;
}

const Symbol* SymbolTable::containing(Address address) const {
  const auto above = std::ranges::upper_bound(symbols_, address, {}, &Symbol::address);
  if (above == symbols_.begin()) return nullptr;
  const Symbol* symbol = at(std::prev(above)->address);
  const std::uint32_t reach = symbol->size != 0 ? symbol->size : kUnsizedReach;
  return address - symbol->address < reach ? symbol : nullptr;
}

const Symbol* SymbolTable::after(Address address) const {
  const auto above = std::ranges::upper_bound(symbols_, address, {}, &Symbol::address);
  return above != symbols_.end() ? &*above : nullptr;
}

const Symbol* SymbolTable::find(std::string_view name) const {
  if (by_name_.empty()) return nullptr;
  const std::uint32_t entry = by_name_[place_of(name, by_name_, symbols_)];
  return entry != 0 ? &symbols_[entry - 1] : nullptr;
}

std::string SymbolTable::describe(Address address) const {
  const Symbol* symbol = address ? containing(address) : nullptr;
  if (symbol == nullptr) return to_string(address);
  if (symbol->address == address) return printable(symbol->name);
  return fmt::format("{}+0x{:X}", printable(symbol->name), address - symbol->address);
}

}  // namespace procscope
