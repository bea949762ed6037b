#pragma once

#include <optional>
#include <string>

#include "debuginfo/debug_info.h"
#include "guest/symbols.h"

namespace procscope {

/// A game's native code and what is known of it. It owns nothing: pass it down, and do not keep it.
struct Program {
  const Memory& memory;
  const SymbolTable& symbols;
  const DebugInfo& debug_info;

  /// The name of the routine that `address` is in, with no offset. `entry` is the routine's
  /// observed entry point, if known; it is used if no symbol gives a name. Empty if neither helps.
  std::string routine_at(Address address, Address entry = {}) const;
  /// As in "Battle_Init+0x1C (battle.c:40)", as far as that is known. Printable.
  std::string describe_code(Address address) const;
  /// As in "gGame.units[1].hp", else "gGame+0x2C", else the address. Printable.
  std::string describe_data(AddressRange range) const;
};

}  // namespace procscope
