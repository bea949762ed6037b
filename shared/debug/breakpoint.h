#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "decode/guest.h"

namespace procscope {

struct Breakpoint {
  enum class Kind : std::uint8_t { Start, End, Exec, Ap, Finding, Watch, Call, EventScript };

  /// Counts from 1. A number is never reused.
  std::uint32_t number = 0;
  Kind kind = Kind::Start;
  /// As the user gave it: a symbol, an address or a name, with wildcards; a finding's kind, or
  /// nothing for any; for a watch, a description of the field.
  std::string what;
  /// How many hits to skip before stopping.
  std::uint64_t after = 0;
  std::uint64_t hits = 0;

  /// The address that `what` resolves to, or the watched bytes; null for a name or a wildcard.
  AddressRange range;
  /// A watch on a proc's field applies to this lifetime. Loading a state gives procs new ids; the
  /// watch then follows the proc that has the same slot and script.
  LifetimeId lifetime = 0;
  Address proc, script;
  /// The watched proc is gone, so the watch can never hit from here on.
  bool ended = false;
  /// A disabled breakpoint does not stop the game or count hits.
  bool enabled = true;

  /// For Kind::Call: the condition as the user gave it, or empty; and the addresses that `what`
  /// resolves to.
  std::string condition;
  std::vector<Address> code;
  /// GDB set it, so it is not kept for another run.
  bool temporary = false;
  /// For a watch on one bit, its mask; else 0.
  std::uint32_t bit = 0;
};
std::string_view to_string(Breakpoint::Kind kind);

}  // namespace procscope
