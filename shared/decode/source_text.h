#pragma once

// What the disassemblers of scripts and of AP definitions share.

#include <optional>
#include <string>
#include <string_view>

#include "decode/guest.h"

namespace procscope {

/// Where a GBA maps its ROM.
constexpr AddressRange kCartridge{Address(0x08000000), 0x02000000};

/// Turns a ROM offset into an address, and leaves other values unchanged. Hackers and Event
/// Assembler often give a place in the ROM as an offset.
Address whole_address(const Memory& memory, Address address);

/// The symbol at `address`, if its name is a valid C identifier and resolves back to `address`.
std::optional<std::string> identifier_at(const Guest& guest, Address address);

/// identifier_at(), or else a name made of `kind` and the address.
std::string identifier_for(const Guest& guest, Address address, std::string_view kind);

/// An indented line, with its comment, if any, in a column.
std::string source_line(std::string_view code, std::string_view comment = {});

}  // namespace procscope
