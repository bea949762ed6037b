#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "decode/guest.h"

namespace procscope {

struct Breakpoint {
  enum class Kind : std::uint8_t { Start, End, Exec, Ap, Finding, Watch, Call, EventScript };

  /// Counts from 1, and is never used again.
  std::uint32_t number = 0;
  Kind kind = Kind::Start;
  /// As the user gave it: a symbol, an address or a name, with wildcards; a finding's kind, or
  /// nothing for any; for a watch, a description of the field.
  std::string what;
  /// How many hits to let pass.
  std::uint64_t after = 0;
  std::uint64_t hits = 0;

  /// The address that `what` resolves to, or the watched bytes; null for a name or a wildcard.
  AddressRange range;
  /// A watch on a proc's field holds for this lifetime. After a loaded state, which gives new ids,
  /// it follows the proc that has the same slot and script.
  LifetimeId lifetime = 0;
  Address proc, script;
  /// The watched proc is gone, so the watch can never hit from here on.
  bool ended = false;
  /// One that is not neither stops the game nor counts hits.
  bool enabled = true;

  /// For a Call: as the user gave it, or empty; and every instruction that `what` means.
  std::string condition;
  std::vector<Address> code;
  /// It is GDB's, and is not kept for another run.
  bool temporary = false;
  /// For a watch on one bit, its mask; else 0.
  std::uint32_t bit = 0;
};
std::string_view to_string(Breakpoint::Kind kind);

}  // namespace procscope
