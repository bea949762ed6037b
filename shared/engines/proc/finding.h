#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decode/guest.h"

namespace procscope {

enum class Severity : std::uint8_t { Warning, Error };
std::string_view to_string(Severity severity);

/// A kind of bug that procscope looks for.
struct FindingKind {
  /// As in "pool-overflow".
  std::string_view name;
  std::string_view summary;
};

/// Repeats with the same kind, script and caller are one finding with a count.
struct Finding {
  std::string_view kind;
  Severity severity = Severity::Warning;
  /// When it first happened; there is no frame in a dump.
  std::optional<Frame> frame;
  std::uint64_t clock = 0;
  std::uint64_t count = 0;
  Address proc;
  LifetimeId id = 0;
  Address script;
  Address caller;
  /// What happened, who did it and what to try. Printable.
  std::string message;
  /// The address of the AP that it is about, if there is one, and the definition that it had.
  Address ap, definition;
  /// It was found in memory between frames, and cannot be traced to one instruction.
  bool from_memory = false;
};

/// What the rules have found so far.
struct FindingLog {
  /// A problem that a sweep saw. A sweep is a periodic check of memory: see Rule::Needs::sweeps.
  struct Sighting {
    std::string_view kind;
    Address proc;
    LifetimeId id = 0;
    bool operator==(const Sighting&) const = default;
  };

  std::vector<Finding> all;
  /// The indices in `all` of those that the last event made or repeated.
  std::vector<std::size_t> touched;
  /// The sightings of the last sweep, and of the sweep before it.
  std::vector<Sighting> sighted, sighted_before;
  /// A sentence to end each new message, or "".
  std::string_view caveat;
};

}  // namespace procscope
