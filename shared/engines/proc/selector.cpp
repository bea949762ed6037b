#include "engines/proc/selector.h"

#include "decode/script.h"
#include "guest/text.h"

namespace procscope {

Selector::Selector(std::string text, const Guest& guest)
    : text_(std::move(text)),
      id_(text_.starts_with('#') ? parse_number(text_.substr(1)) : std::nullopt),
      address_(resolve_address(guest.symbols, text_).value_or(Address())),
      is_one_instruction_(address_ && guest.symbols.find(text_) == nullptr &&
                          !guest.profile.slot_of(address_)) {}

bool Selector::selects(const Guest& guest, Address address) const {
  const auto [answer, is_new] = by_address_.try_emplace(address);
  if (is_new) answer->second = procscope::selects(guest, text_, address, std::nullopt);
  return answer->second;
}

bool Selector::selects_name(const Guest& guest, const std::optional<std::string>& name) const {
  if (!name) return false;
  const auto [answer, is_new] = by_name_.try_emplace(*name);
  if (is_new) answer->second = procscope::selects(guest, text_, Address(), name);
  return answer->second;
}

bool Selector::selects_inside(const Guest& guest, Address address) const {
  const Symbol* symbol = guest.symbols.containing(address);
  return symbol != nullptr && selects_name(guest, symbol->name);
}

bool Selector::selects_proc(const Guest& guest, LifetimeId id, Address slot, Address script,
                            const std::optional<std::string>& name) const {
  if (id_) return id == *id_;
  return slot == address_ || selects(guest, script) || selects_name(guest, name);
}

bool Selector::selects(const Guest& guest, const Proc& proc) const {
  return selects_proc(guest, proc.id, proc.address, proc.script, proc.name);
}

bool Selector::selects(const Guest& guest, const Lifetime* lifetime) const {
  return lifetime != nullptr && lifetime->id != 0 &&
         selects_proc(guest, lifetime->id, lifetime->address, lifetime->script,
                      lifetime->name ? guest.memory.text(lifetime->name) : std::nullopt);
}

bool Selector::selects_instruction(const Guest& guest, Address at, const Lifetime* lifetime) const {
  if (is_one_instruction_) return at == address_;
  if (selects(guest, lifetime) || selects_inside(guest, at)) return true;
  const auto instruction = decode_instruction(guest, at);
  const Address routine = instruction ? instruction->pointer(OperandKind::Routine) : Address();
  return routine && selects(guest, guest.profile.code_address(routine));
}

}  // namespace procscope
