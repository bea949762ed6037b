#include "cpu/program.h"

#include "guest/text.h"
#include "target/gba.h"

namespace procscope {

std::string Program::routine_at(Address address, Address entry) const {
  if (gba::kBios.contains(address) && entry) return "BIOS";
  const Symbol* symbol = symbols.containing(address);
  // A hook jumps far from where its routine was entered.
  constexpr std::uint32_t kLongestRoutine = 0x4000;
  const bool after_entry = entry && address - entry < kLongestRoutine;
  // A symbol with no size would also cover the unnamed routines that follow it.
  if (symbol != nullptr && (symbol->size != 0 || !after_entry || symbol->address >= entry)) {
    return printable(symbol->name);
  }
  if (!after_entry) return {};
  symbol = symbols.at(entry);
  return symbol != nullptr ? printable(symbol->name) : to_string(entry);
}

std::string Program::describe_code(Address address) const {
  const auto source = debug_info.line_at(address);
  return printable(symbols.describe(address) + (source ? " (" + to_string(*source) + ")" : ""));
}

std::string Program::describe_data(AddressRange range) const {
  return printable(
      debug_info.path_of(range.start, range.size).value_or(symbols.describe(range.start)));
}

}  // namespace procscope
