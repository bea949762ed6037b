#pragma once

#include <optional>
#include <string>

#include "decode/guest.h"

namespace procscope {

/// The result of checking a profile against memory.
struct Verdict {
  enum class Kind : std::uint8_t {
    Confirmed,
    /// The engine's variables are all zero, as before the game has set it up.
    NotSetUp,
    Contradicted,
  };
  Kind kind = Kind::Confirmed;
  /// What was expected and what was found, unless it is confirmed.
  std::string why;
};

/// Checks the pool, free list, roots and handler table. A few damaged procs do not count as a
/// contradiction, because the user may be debugging exactly that damage.
Verdict verify(const Memory& memory, const Profile& profile);

/// Whether `table` begins with as many pointers to code as dictionary 0 has handlers.
bool is_handler_table(const Memory& memory, const Profile& profile, Address table);

/// `profile`, updated with every address that `symbols` name. If the symbols move the pool, the
/// engine was rebuilt, so all addresses that they do not name are cleared.
Profile with_symbols(Profile profile, const SymbolTable& symbols);

/// Searches memory for an engine that is set up and laid out as `profile` says, wherever it is.
/// Finds the pool and its size, the free list and its top, the roots once a proc has started, the
/// registry and its first dictionary, and the AP array while slot 0 has been used. Routines, and
/// a handler table with no registry, can be told only by running the game: that is a Target's job.
///
/// Addresses that came from symbols are kept. The others are kept only if the pool has not moved.
std::optional<Profile> discover(const Memory& memory, Profile profile);

}  // namespace procscope
