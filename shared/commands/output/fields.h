#pragma once

#include <span>

#include "commands/output/json.h"
#include "commands/output/table.h"

namespace procscope {

/// What is at an address, as in "Fade (#41)" or "Battle_Init+0x1C"; empty if that is not known.
std::string address_note(const View& view, Address address);

/// The members of the guest structure at `base`.
void add_field_rows(Rows& rows, const View& view, std::span<const Field> fields, Address base);
Json fields_json(const View& view, std::span<const Field> fields, Address base);

}  // namespace procscope
