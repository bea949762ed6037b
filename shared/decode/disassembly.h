#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "decode/static_checks.h"

namespace procscope {

enum class Syntax : std::uint8_t { C, EventAssembler };

/// Which decompilation's names to use for the GBA games' C macros. FE7's uses the same as FE6's.
enum class Dialect : std::uint8_t { Fe8, Fe6 };

/// Source that assembles to the bytes that it was made from.
struct Disassembly {
  /// Whole lines, printable. Each problem is marked by a comment on its line.
  std::string text;
  std::vector<Problem> problems;
  /// Whole lines that declare (for Event Assembler, define) the external names that `text` uses.
  std::string outside_names;
};

/// Both throw Error if there is no such thing at `address`, or this engine has no such syntax.
Disassembly disassemble_script(const Guest& guest, Address address, Syntax syntax);
Disassembly disassemble_ap(const Guest& guest, Address address, Syntax syntax);

/// The definitions of the macros that a script is written in, for a hack that has none.
std::string script_macros(const Profile& profile, Syntax syntax);

/// disassemble_script() and script_macros(), with the macro names of `dialect`. Dialect::Fe6 throws
/// Error unless the syntax is C and the game is a GBA game.
Disassembly disassemble_script_in(Dialect dialect, const Guest& guest, Address address,
                                  Syntax syntax);
std::string script_macros_in(Dialect dialect, const Profile& profile, Syntax syntax);

}  // namespace procscope
