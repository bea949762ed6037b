#include "formats/log_symbols.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "guest/text.h"

namespace procscope {

namespace {

/// Far more than a game has. It bounds the memory that a wrong file can take.
constexpr std::size_t kMostLogSymbols = 200'000;

}  // namespace

void LogSymbols::write(const Record& record) {
  Record named = record;
  std::visit(
      [this](auto& what) {
        if constexpr (requires { what.script; }) this->name_start(what.script, what.symbol);
        if constexpr (requires { what.definition; }) this->name_start(what.definition, what.symbol);
        if constexpr (requires { what.caller; }) {
          this->name_place(what.caller, what.caller_symbol);
          this->name_place(what.instruction, what.instruction_symbol);
        }
      },
      named.what);
  next_.write(named);
}

SymbolTable LogSymbols::table() const {
  std::vector<Symbol> all;
  all.reserve(symbols_.size());
  for (const auto& [address, symbol] : symbols_) all.push_back(symbol);
  return SymbolTable(std::move(all));
}

void LogSymbols::name_start(Address address, std::optional<std::string>& name) {
  if (const Symbol* symbol = name ? nullptr : given_.at(address)) name = symbol->name;
  keep(address, name);
}

void LogSymbols::name_place(Address address, std::optional<std::string>& name) {
  if (!name && address && given_.containing(address) != nullptr) name = given_.describe(address);
  keep(address, name);
}

void LogSymbols::keep(Address address, const std::optional<std::string>& name) {
  if (!address || !name || symbols_.size() == kMostLogSymbols) return;
  std::string_view base = *name;
  std::uint32_t offset = 0;
  if (const std::size_t plus = base.rfind("+0x"); plus != std::string_view::npos) {
    const auto number = parse_number(base.substr(plus + 1));
    if (!number || *number >= address.value()) return;
    offset = static_cast<std::uint32_t>(*number);
    base = base.substr(0, plus);
  }
  const Address start(address.value() - offset);
  Symbol& symbol = symbols_[start];
  if (symbol.size == 0) symbol = {start, printable(base.substr(0, kNameLimit))};
  // The symbol's size is known only up to the largest offset that the log has shown.
  symbol.size = std::max(symbol.size, offset + 1);
}

}  // namespace procscope
