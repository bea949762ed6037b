#pragma once

#include <string>

#include "commands/output/json.h"
#include "explain/blame.h"

namespace procscope {

/// As {"file": ..., "line": ...}, or null.
Json source_json(const std::optional<SourceLine>& source);
/// As in "file.c:40  proc->x = 0;", with the line's text if its file can be found.
std::string source_text(const View& view, const SourceLine& source);

/// A line for each call, after `indent`. Past `most` of them it says how many more there are.
std::string stack_text(const Stack& stack, std::string_view indent, std::size_t most);
Json stack_json(const Stack& stack);

/// Every field is null if `blame` is empty.
Json blame_json(const std::optional<Blame>& blame);

}  // namespace procscope
