#include "decode/script.h"

#include <algorithm>

#include "guest/text.h"

namespace procscope {

namespace {

/// Many times the longest retail script. It bounds walks over memory that holds no script.
constexpr std::uint32_t kMostInstructions = 2048;

bool falls_through(const Instruction& instruction) {
  switch (instruction.effect()) {
    case Effect::End:
    case Effect::Goto:
    case Effect::Jump:
    case Effect::ChangeScript:
    case Effect::Block: return false;
    default: return true;
  }
}

bool is_bad(const Guest& guest, const Instruction& instruction) {
  return !guest.profile.instructions.dispatches(instruction.code());
}

bool has_known_size(const Guest& guest, Address script) {
  const Symbol* symbol = guest.symbols.at(script);
  return symbol != nullptr && symbol->size != 0;
}

/// Whether `next`, which follows `last`, still belongs to a script that has no known size.
bool carries_on(const Guest& guest, const Instruction& last, const Instruction& next) {
  if (is_bad(guest, last)) return !is_bad(guest, next) && next.effect() == Effect::End;
  if (may_end_script(last.effect()) && is_bad(guest, next)) return false;
  if (falls_through(last) || next.effect() == Effect::Label) return true;
  return next.effect() == Effect::End && last.effect() != Effect::End;
}

/// Calls `visit` for each instruction of the script, until it returns false.
template <typename Visit>
void walk_script(const Guest& guest, Address start, Visit visit) {
  const bool sized = has_known_size(guest, start);
  const Symbol* following = sized ? nullptr : guest.symbols.after(start);
  std::uint32_t room = following != nullptr ? following->address - start : UINT32_MAX;
  if (sized) room = guest.symbols.at(start)->size;

  std::optional<Instruction> last;
  for (std::uint32_t count = 0; count < kMostInstructions; ++count) {
    const Address address = last ? last->next() : start;
    if (address - start >= room) return;
    const auto next = decode_instruction(guest, address);
    if (!next || (last && !sized && !carries_on(guest, *last, *next)) || !visit(*next)) return;
    last = next;
  }
}

/// The instructions from `start` on, continued past the script's end if `address` lies a little
/// after it. Empty unless one of them begins at `address`.
std::vector<Instruction> decode_through(const Guest& guest, Address start, Address address) {
  constexpr std::uint32_t kMostPastEnd = 0x400;
  std::vector<Instruction> listing = decode_script(guest, start);
  if (listing.empty() || address < start) return {};

  const Address end = listing.back().next();
  if (address >= end && address - end < kMostPastEnd) {
    while (listing.back().next() < address) {
      const auto next = decode_instruction(guest, listing.back().next());
      if (!next) return {};
      listing.push_back(*next);
    }
    if (listing.back().next() != address) return {};
    std::ranges::copy(decode_script(guest, address), std::back_inserter(listing));
  }
  if (std::ranges::find(listing, address, &Instruction::address) == listing.end()) return {};
  return listing;
}

}  // namespace

std::vector<Instruction> decode_script(const Guest& guest, Address start) {
  std::vector<Instruction> script;
  walk_script(guest, start, [&](const Instruction& instruction) {
    script.push_back(instruction);
    return true;
  });
  return script;
}

std::vector<Instruction> decode_script_around(const Guest& guest, Address script, Address address) {
  const auto holds = [&](const std::vector<Instruction>& listing) {
    return std::ranges::find(listing, address, &Instruction::address) != listing.end();
  };
  std::vector<Instruction> own = decode_script(guest, script);
  if (holds(own)) return own;

  for (const Instruction& instruction : own) {
    if (instruction.effect() != Effect::Jump) continue;
    auto listing = decode_script(guest, instruction.pointer(OperandKind::Script));
    if (holds(listing)) return listing;
  }
  const Symbol* symbol = guest.symbols.containing(address);
  for (const Address start : {symbol != nullptr ? symbol->address : script, script, address}) {
    auto listing = decode_through(guest, start, address);
    if (!listing.empty()) return listing;
  }
  return own;
}

std::optional<Address> find_label(const Guest& guest, Address script, std::uint32_t label) {
  const std::uint32_t mask = guest.profile.instructions.label_mask;
  Address address = script;
  for (std::uint32_t count = 0; count < kMostInstructions; ++count) {
    const auto instruction = decode_instruction(guest, address);
    if (!instruction || instruction->effect() == Effect::End) break;
    if (instruction->effect() == Effect::Label &&
        ((instruction->words[0] >> 16U ^ label) & mask) == 0) {
      return address;
    }
    address = instruction->next();
  }
  return std::nullopt;
}

std::optional<Instruction> instruction_before(const Guest& guest, Address script, Address cursor) {
  if (cursor == script) return std::nullopt;
  if (const std::uint32_t size = guest.profile.instructions.fixed_size; size != 0) {
    return decode_instruction(guest, cursor - size);
  }
  Address address = script;
  for (std::uint32_t count = 0; count < kMostInstructions && address < cursor; ++count) {
    const auto instruction = decode_instruction(guest, address);
    if (!instruction || instruction->next() == cursor) return instruction;
    address = instruction->next();
  }
  return std::nullopt;
}

Address script_name_address(const Guest& guest, Address script) {
  Address name;
  walk_script(guest, script, [&](const Instruction& instruction) {
    if (instruction.effect() == Effect::Name) name = instruction.pointer(OperandKind::Text);
    if (name || instruction.effect() == Effect::End) return false;
    // What follows may be the next script, and its name.
    return !may_end_script(instruction.effect()) || has_known_size(guest, script);
  });
  return name;
}

std::optional<std::string> script_name(const Guest& guest, Address script) {
  const Address name = script_name_address(guest, script);
  return name ? guest.memory.text(name) : std::nullopt;
}

std::string script_label(const Guest& guest, Address script) {
  const auto name = script_name(guest, script);
  return name && !name->empty() ? printable(*name) : guest.symbols.describe(script);
}

bool selects(const Guest& guest, std::string_view pattern, Address address,
             const std::optional<std::string>& name) {
  // People copy a name as it was printed, with escapes such as \x83.
  const bool escaped = pattern.find('\\') != std::string_view::npos;
  const auto matches = [&](const std::string& text) {
    return matches_wildcard(pattern, text) ||
           (escaped && matches_wildcard(pattern, printable(text)));
  };
  if (name && matches(*name)) return true;
  if (pattern == "*" || resolve_address(guest.symbols, pattern) == address) return true;
  const Symbol* symbol = guest.symbols.at(address);
  return symbol != nullptr && matches(symbol->name);
}

std::optional<Address> resolve_address(const SymbolTable& symbols, std::string_view text) {
  const auto whole = [&](std::string_view word) -> std::optional<Address> {
    if (const Symbol* symbol = symbols.find(word)) return symbol->address;
    return parse_address(word);
  };
  if (const auto address = whole(text)) return address;

  const std::size_t plus = text.rfind('+');
  if (plus == std::string_view::npos) return std::nullopt;
  const auto base = whole(text.substr(0, plus));
  const auto offset = parse_number(text.substr(plus + 1));
  if (!base || !offset || *offset > UINT32_MAX) return std::nullopt;
  return *base + static_cast<std::uint32_t>(*offset);
}

}  // namespace procscope
