#pragma once

#include <span>

#include "commands/output/json.h"
#include "commands/output/table.h"

namespace procscope {

/// The members of the guest structure at `base`.
void add_field_rows(Rows& rows, const View& view, std::span<const Field> fields, Address base);
Json fields_json(const View& view, std::span<const Field> fields, Address base);

}  // namespace procscope
