#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decode/instruction.h"

namespace procscope {

/// The instructions of the script at `start`.
///
/// Nothing marks a script's end: it need not stop at its first END, and need not have one. So
/// this takes its symbol's size if there is one, and otherwise reads on while control can fall
/// through or a label follows, but never into the next symbol.
std::vector<Instruction> decode_script(const Guest& guest, Address start);

/// The listing that contains `address`, for a proc whose script is `script`. This is the listing of
/// `script`, extended past its end if needed. After a jump, it is the listing of the script that
/// `address` is in.
std::vector<Instruction> decode_script_around(const Guest& guest, Address script, Address address);

/// Searches as the engine does: from the script's start to its first END.
std::optional<Address> find_label(const Guest& guest, Address script, std::uint32_t label);

/// The instruction that ends at `cursor`. Where sizes vary, it is found by walking from `script`.
std::optional<Instruction> instruction_before(const Guest& guest, Address script, Address cursor);

/// Where the text of the script's first name instruction is; null if it has none.
Address script_name_address(const Guest& guest, Address script);

/// That text, as raw bytes.
std::optional<std::string> script_name(const Guest& guest, Address script);

/// What people are shown for a script: its name, else its symbol, else its address. Printable.
std::string script_label(const Guest& guest, Address script);

/// Whether `pattern` selects the thing at `address`. The pattern may be that address, or may match
/// its symbol or `name`, with wildcards.
bool selects(const Guest& guest, std::string_view pattern, Address address,
             const std::optional<std::string>& name);

/// The address that a user means by "0x0859168C", "Name" or "Name+0x10".
std::optional<Address> resolve_address(const SymbolTable& symbols, std::string_view text);

}  // namespace procscope
