#include "decode/source_text.h"

#include <algorithm>

#include "guest/format.h"

namespace procscope {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool fits_identifier(char c) {
  return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

}  // namespace

Address whole_address(const Memory& memory, Address address) {
  const Address in_rom = kCartridge.start + address.value();
  return kCartridge.contains(in_rom) && memory.contains(in_rom) ? in_rom : address;
}

std::optional<std::string> identifier_at(const Guest& guest, Address address) {
  const Symbol* symbol = guest.symbols.at(address);
  if (symbol == nullptr || symbol->name.empty() || is_digit(symbol->name[0]) ||
      !std::ranges::all_of(symbol->name, fits_identifier) ||
      guest.symbols.find(symbol->name)->address != address) {
    return std::nullopt;
  }
  return symbol->name;
}

std::string identifier_for(const Guest& guest, Address address, std::string_view kind) {
  return identifier_at(guest, address).value_or(fmt::format("{}_{:08X}", kind, address.value()));
}

std::string source_line(std::string_view code, std::string_view comment) {
  if (comment.empty()) return fmt::format("    {}\n", code);
  // A comment must not end in a backslash, which would join the next line to it.
  const bool joins = comment.ends_with('\\') || comment.ends_with(' ') || comment.ends_with('/');
  return fmt::format("    {:<43} // {}{}\n", code, comment, joins ? "." : "");
}

}  // namespace procscope
