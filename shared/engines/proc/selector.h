#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "trace/tracker.h"

namespace procscope {

/// What a user means by a word such as "#41", "Fade*", "0x08591AC0" or "Script+0x10".
///
/// The word is parsed once, and matched once for each address and each name. Because it remembers
/// its answers, one thread uses it at a time, and always with the same symbols.
class Selector {
 public:
  Selector(std::string text, const Guest& guest);

  const std::string& text() const { return text_; }
  /// The address that it resolves to; null for a name or a wildcard.
  Address address() const { return address_; }

  /// A script, a routine or an AP's definition, by its address or its symbol.
  bool selects(const Guest& guest, Address address) const;
  bool selects_name(const Guest& guest, const std::optional<std::string>& name) const;
  /// Code, by the symbol that it lies in.
  bool selects_inside(const Guest& guest, Address address) const;
  /// A proc, by its id, its slot, its script or its name.
  bool selects(const Guest& guest, const Proc& proc) const;
  bool selects(const Guest& guest, const Lifetime* lifetime) const;
  /// An address or "Script+0x10" selects one instruction. A proc or a script selects all of its
  /// instructions, and a routine selects every instruction that calls it.
  bool selects_instruction(const Guest& guest, Address at, const Lifetime* lifetime) const;

 private:
  bool selects_proc(const Guest& guest, LifetimeId id, Address slot, Address script,
                    const std::optional<std::string>& name) const;

  std::string text_;
  std::optional<LifetimeId> id_;
  Address address_;
  bool is_one_instruction_ = false;
  mutable std::unordered_map<Address, bool> by_address_;
  mutable std::unordered_map<std::string, bool> by_name_;
};

}  // namespace procscope
