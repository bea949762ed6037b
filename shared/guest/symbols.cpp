#include "guest/symbols.h"

#include <algorithm>
#include <bit>

#include "guest/format.h"
#include "guest/text.h"

namespace procscope {

namespace {

/// The size assumed for a symbol that has none: enough for a long function or script.
constexpr std::uint32_t kUnsizedReach = 0x400;

std::uint32_t hash_of(std::string_view name) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
}

/// The position of a name in the hash table, or the empty position where it would go. Each entry is
/// an index plus one, and 0 is empty.
template <typename HasName>
std::size_t place_of(std::uint32_t hash, std::span<const std::uint32_t> table, HasName has_name) {
  const std::size_t mask = table.size() - 1;
  std::size_t place = hash & mask;
  while (table[place] != 0 && !has_name(table[place] - 1)) place = (place + 1) & mask;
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

  // Cache misses take most of the time in a large table. So names are hashed in the order that they
  // were allocated in, and compared only if their hashes are equal.
  std::vector<std::uint32_t> file_hashes(symbols.size());
  std::ranges::transform(symbols, file_hashes.begin(), hash_of, &Symbol::name);
  std::vector<std::uint32_t> hashes;
  hashes.reserve(symbols.size());
  symbols_.reserve(symbols.size());
  for (const std::uint64_t key : keys) {
    const std::size_t index = kLastIndex - (key & kLastIndex);
    symbols_.push_back(std::move(symbols[index]));
    hashes.push_back(file_hashes[index]);
  }

  const auto rank_of = [&](std::uint32_t index) { return static_cast<std::uint32_t>(keys[index]); };
  by_name_.resize(std::bit_ceil(2 * symbols_.size() + 1));
  for (std::uint32_t i = 0; i < symbols_.size(); ++i) {
    std::uint32_t& entry = by_name_[place_of(hashes[i], by_name_, [&](std::uint32_t other) {
      return hashes[other] == hashes[i] && symbols_[other].name == symbols_[i].name;
    })];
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
  const std::uint32_t entry = by_name_[place_of(
      hash_of(name), by_name_, [&](std::uint32_t index) { return symbols_[index].name == name; })];
  return entry != 0 ? &symbols_[entry - 1] : nullptr;
}

std::string SymbolTable::describe(Address address) const {
  const Symbol* symbol = address ? containing(address) : nullptr;
  if (symbol == nullptr) return to_string(address);
  if (symbol->address == address) return printable(symbol->name);
  return fmt::format("{}+0x{:X}", printable(symbol->name), address - symbol->address);
}

}  // namespace procscope
